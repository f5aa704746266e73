#include "cli/options.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>

#include "cli/manual.h"
#include "config/installed_reader.h"
#include "config/nearest.h"
#include "config/setting.h"
#include "output/terminal.h"
#include "platform/file.h"

namespace thence {
namespace {

constexpr unsigned kMaxJobs = 1024;

std::string dashed(const OptionUsage& option) { return fmt::format("--{}", option.name); }

void declare(CLI::App& app, const OptionUsage& option) {
  const std::string names =
      option.letter == '\0' ? dashed(option) : fmt::format("-{},{}", option.letter, dashed(option));
  if (option.value.empty()) {
    // Or "--fix=false" would count as "--fix".
    app.add_flag(names)->disable_flag_override();
  } else {
    app.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

Result<> check_choice(const OptionUsage& option, std::string_view kind, std::string_view value) {
  if (option.choices.empty() || std::ranges::count(option.choices, value) > 0) return {};
  return unknown_name(kind, value, option.choices);
}

Result<> set_jobs(Options& options, std::string_view value) {
  const auto [end, failure] =
      std::from_chars(value.data(), value.data() + value.size(), options.jobs);
  if (failure != std::errc() || end != value.data() + value.size() || options.jobs > kMaxJobs) {
    return Error{fmt::format("\"{}\" is not a number from 0 to {}", value, kMaxJobs)};
  }
  if (options.jobs == 0) options.jobs = usable_cores();
  return {};
}

Result<> set_option(Options& options, std::string_view name, const std::string& value) {
  if (name == "jobs") return set_jobs(options, value);
  if (name == "date") {
    const Result<DateSetting> date = parse_date_setting(value);
    if (!date) return date.error();
    options.settings.forced_date = *date;
  } else if (name == "now" || name == "profile" || name == "method" || name == "reader" ||
             name == "exclude" || name == "baseline") {
    return apply_setting(options.settings, name, value);
  }
  if (name == "format") options.format = value;
  if (name == "stdin-name") options.stdin_name = value;
  if (name == "config") options.config = value;
  if (name == "input") options.jsonl = value == "jsonl";
  if (name == "work") options.work = true;
  if (name == "write-baseline") options.write_baseline = true;
  if (name == "prune-baseline") options.prune_baseline = true;
  if (name == "fix") options.fix = true;
  if (name == "unsafe-fixes") options.unsafe_fixes = true;
  if (name == "diff") options.diff = true;
  if (name == "force-exclude") options.force_exclude = true;
  if (name == "quiet") options.quiet = true;
  if (name == "all") options.all_events = true;
  if (name == "person") options.person = value;
  if (name == "color") {
    options.color = value == "auto"     ? ColorWhen::kAuto
                    : value == "always" ? ColorWhen::kAlways
                                        : ColorWhen::kNever;
  }
  return {};
}

// What CLI11 did not know is an operand, or a mistyped option.
Result<> set_operands(Options& options, const CommandUsage& usage,
                      const std::vector<std::string>& rest) {
  bool literal = false;
  for (const std::string& word : rest) {
    if (word == "--" && !literal) {
      literal = true;
    } else if (word.size() > 1 && word[0] == '-' && !literal) {
      std::vector<std::string> names = {"--help"};
      for (const OptionUsage& option : usage.options) names.push_back(dashed(option));
      return unknown_name("option", word.substr(0, word.find('=')),
                          std::vector<std::string_view>(names.begin(), names.end()));
    } else {
      const std::string_view kind = usage.command == Command::kExplain ? "check" : "shell";
      if (Result<> known = check_choice(usage.operand, kind, word); !known) return known;
      options.operands.push_back(word);
    }
  }

  const std::string_view synopsis = usage.operand.name;
  if (options.operands.empty() && !options.stdin_name.empty()) options.operands = {"-"};
  const std::size_t count = options.operands.size();
  const bool too_few = count == 0 && !synopsis.empty() && !synopsis.starts_with('[');
  const bool too_many = count > (synopsis.empty() ? 0 : 1) && !synopsis.ends_with("...]");
  // Whether a timeline's files are one work shows only once their settings are read.
  if (too_few || (too_many && usage.command != Command::kTimeline)) {
    return Error{fmt::format(
        "{} takes {}; see \"thence {} --help\"", usage.name,
        synopsis.empty() ? "no argument" : fmt::format("one {}", usage.operand.value), usage.name)};
  }
  return {};
}

Result<> check_together(const Options& options) {
  if ((options.fix || options.diff) && options.jsonl) {
    return Error{"--fix and --diff work on files, not on --input jsonl"};
  }
  const bool saves_baseline = options.write_baseline || options.prune_baseline;
  if (options.jsonl && (options.work || options.settings.baseline || saves_baseline))
    return Error{"--work and a baseline are for files, not for --input jsonl"};
  if (saves_baseline &&
      (options.diff || (options.write_baseline && (options.fix || options.prune_baseline))))
    return Error{
        "--write-baseline and --prune-baseline go with neither --diff nor each other, and only the "
        "second with --fix"};
  if (options.diff && options.format != "text") return Error{"--diff takes no --format"};
  const auto from_stdin = std::ranges::count(options.operands, "-");
  if (options.fix && from_stdin > 0 && (options.format == "sarif" || options.operands.size() > 1)) {
    return Error{
        "--fix writes the fixed standard input to standard output, so it takes no other file and "
        "no SARIF"};
  }
  if (from_stdin > 1) {
    return Error{"standard input can be read only once"};
  }
  return {};
}

Result<Options> parse_command(const CommandUsage& usage, std::vector<std::string> arguments) {
  CLI::App app;
  app.allow_extras();
  for (const OptionUsage& option : usage.options) declare(app, option);
  // CLI11 would take the next argument for the value, as after `--stdin-name=$unset`.
  for (const std::string& word : arguments) {
    if (word == "--") break;
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      return Error{fmt::format("{} has no value", word)};
    }
  }
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Options{.reply = help_text(usage)};
  } catch (const CLI::ParseError& error) {
    return Error{fmt::format("{}; see \"thence {} --help\"", error.what(), usage.name)};
  }

  Options options{.command = usage.command, .jobs = usable_cores()};
  for (const OptionUsage& option : usage.options) {
    for (const std::string& value : app.get_option(dashed(option))->results()) {
      Result<> set = check_choice(option, "value", value);
      if (set) set = set_option(options, option.name, value);
      if (!set) return Error{fmt::format("{}: {}", dashed(option), set.error().message)};
    }
  }
  if (options.diff) options.fix = false;
  Result<> valid = set_operands(options, usage, app.remaining());
  if (valid) valid = check_together(options);
  if (!valid) return valid.error();
  return options;
}

// Where the command stands, since options may come before it.
std::size_t command_position(const std::vector<std::string>& arguments) {
  const auto takes_value = [](const std::string& word) {
    return std::ranges::any_of(all_commands().front().options, [&](const OptionUsage& option) {
      return !option.value.empty() &&
             (word == dashed(option) || word == std::string{'-', option.letter});
    });
  };
  std::size_t at = 0;
  while (at < arguments.size() && arguments[at].starts_with('-')) {
    at += takes_value(arguments[at]) ? 2 : 1;
  }
  return at;
}

}  // namespace

Result<Options> parse_options(int argc, const char* const* argv) {
  std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  const auto given = [&](std::string_view word) {
    return std::find(arguments.begin(), std::ranges::find(arguments, "--"), word) !=
           std::ranges::find(arguments, "--");
  };
  if (given("--version") || given("-V"))
    return Options{.reply = fmt::format("thence {}\nreader: {}\n", version(),
                                        printable(installed_reader().status()))};
  if (!arguments.empty() && arguments[0] == "help") arguments[0] = "--help";

  const std::size_t at = command_position(arguments);
  if (at >= arguments.size()) {
    if (given("--help") || given("-h")) return Options{.reply = help_text()};
    return Error{"a command is needed, such as \"thence check\"; see \"thence --help\""};
  }
  const std::string word = arguments[at] == "analyse" ? "analyze" : arguments[at];
  arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(at));
  std::vector<std::string_view> names;
  for (const CommandUsage& usage : all_commands()) {
    if (usage.name == word) return parse_command(usage, std::move(arguments));
    names.push_back(usage.name);
  }
  return unknown_name("command", word, names);
}

}  // namespace thence
