// The help, and the man page that says the same.
#include <fmt/core.h>

#include <span>

#include "cli/manual.h"

namespace thence {
namespace {

constexpr std::size_t kHelpColumn = 24;

std::string synopsis(const CommandUsage& usage) {
  return fmt::format("thence {}{}{}{}", usage.name, usage.options.empty() ? "" : " [OPTIONS]",
                     usage.operand.name.empty() ? "" : " ", usage.operand.name);
}

std::string spelling(const OptionUsage& option) {
  return fmt::format("{}--{}{}{}", option.letter == '\0' ? "" : fmt::format("-{}, ", option.letter),
                     option.name, option.value.empty() ? "" : " ", option.value);
}

std::string row(std::string_view term, std::string_view help) {
  return fmt::format("  {:{}}{}\n", term, kHelpColumn - 2, wrapped(help, kHelpColumn));
}

std::string examples(std::span<const Example> list) {
  std::string text = list.empty() ? "" : "\nExamples:\n";
  for (const Example& example : list) {
    text += fmt::format("  # {}\n  {}\n", example.purpose, example.line);
  }
  return text;
}

std::string roff(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '-' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string roff_item(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR\n\\&{}\n", roff(term), roff(text));
}

}  // namespace

std::string help_text() {
  std::string text =
      fmt::format("thence {}.\n\nUsage: thence COMMAND [OPTIONS]\n\nCommands:\n", kTagline);
  std::vector<Example> first_examples;
  for (const CommandUsage& usage : all_commands()) {
    text += row(usage.name, usage.summary);
    if (usage.command <= Command::kExplain) first_examples.push_back(usage.examples.front());
  }
  text += "\nOptions:\n" + row("-h, --help", "Show this help, or after a command its options") +
          row("-V, --version", "Show the version, and whether the reader is installed");
  return text + examples(first_examples) + "\n" +
         wrapped(fmt::format("The exit status is {}", kExitStatuses), 0) + "\n";
}

std::string help_text(const CommandUsage& usage) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n\n", usage.summary, synopsis(usage));
  if (!usage.operand.name.empty()) text += row(usage.operand.value, help_of(usage.operand)) + "\n";
  text += "Options:\n";
  for (const OptionUsage& option : usage.options) text += row(spelling(option), help_of(option));
  return text + row("-h, --help", "Show this help") + examples(usage.examples);
}

std::string man_page() {
  std::string page =
      fmt::format(".TH THENCE 1 \"\" \"thence {}\"\n.SH NAME\nthence \\- {}\n.SH SYNOPSIS\n.nf\n",
                  version(), kTagline);
  for (const CommandUsage& usage : all_commands()) page += roff(synopsis(usage)) + "\n";
  page += ".fi\n.SH COMMANDS\n";
  for (const CommandUsage& usage : all_commands()) {
    page += fmt::format(".SS {}\n{}.\n", usage.name, roff(usage.summary));
    if (!usage.operand.name.empty()) page += roff_item(usage.operand.value, help_of(usage.operand));
    for (const OptionUsage& option : usage.options)
      page += roff_item(spelling(option), help_of(option));
  }
  page += ".SH CHECKS\n";
  for (const Check* check : all_checks()) page += roff_item(check->name, check->what);
  page += ".SH EXAMPLES\n";
  for (const CommandUsage& usage : all_commands()) {
    for (const Example& example : usage.examples) page += roff_item(example.line, example.purpose);
  }
  return page + fmt::format(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n", kExitStatuses) +
         roff_item("NO_COLOR", "If set and not empty, colour is used only with --color always.") +
         roff_item("THENCE_READER", "The reader's file. If it is set but empty, there is none.") +
         ".SH FILES\n" +
         roff_item("thence.reader", "The reader, beside the program or in ~/.local/share/thence.") +
         roff_item("thence.toml",
                   "Settings, found in the document's folder or the nearest above it.");
}

}  // namespace thence
