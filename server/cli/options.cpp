#include "cli/options.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <functional>
#include <utility>

#include "cli/manual.h"
#include "config/installed_reader.h"
#include "config/nearest.h"
#include "config/setting.h"
#include "output/terminal.h"
#include "platform/file.h"

namespace thence {
namespace {

constexpr unsigned kMaxJobs = 1024;
constexpr int kMaxOperands = 1 << 24;

std::string dashed(const OptionUsage& option) { return fmt::format("--{}", option.name); }

// CLI::IsMember does the same, but cannot suggest the nearest choice.
CLI::Validator one_of(const OptionUsage& option, std::string_view kind) {
  return {[&option, kind](const std::string& value) {
            if (option.choices.empty() || std::ranges::count(option.choices, value) > 0)
              return std::string();
            return unknown_name(kind, value, option.choices).message;
          },
          ""};
}

void add_option(CLI::App& command, const OptionUsage& option) {
  const std::string names =
      option.letter == '\0' ? dashed(option) : fmt::format("-{},{}", option.letter, dashed(option));
  if (option.value.empty()) {
    // Otherwise "--fix=false" would count as "--fix".
    command.add_flag(names)->disable_flag_override();
  } else {
    command.add_option(names)->take_all()->check(one_of(option, "value"));
  }
}

void add_operands(CLI::App& command, const CommandUsage& usage, Options& options) {
  if (usage.operand.name.empty()) return;
  CLI::Option* operands =
      command.add_option(std::string(usage.operand.value))
          ->check(one_of(usage.operand, usage.command == Command::kExplain ? "check" : "shell"))
          ->each([&options](const std::string& word) { options.operands.push_back(word); });
  if (usage.operand.value == "PATH") {
    // The count has a limit because, with none, CLI11 reads a folder called "[drafts]" as a list.
    operands->expected(kMaxOperands)->take_all();
  } else {
    operands->required(!usage.operand.name.starts_with('['));
  }
}

// Makes each option that the command has store its value in `options`.
void bind_options(CLI::App& command, Options& options) {
  using Value = const std::string&;
  const auto bind = [&](Value name, const std::function<void(std::string)>& store) {
    if (CLI::Option* option = command.get_option_no_throw("--" + name)) option->each(store);
  };
  for (const auto& [name, flag] : {std::pair("work", &options.work),
                                   {"write-baseline", &options.write_baseline},
                                   {"prune-baseline", &options.prune_baseline},
                                   {"fix", &options.fix},
                                   {"unsafe-fixes", &options.unsafe_fixes},
                                   {"diff", &options.diff},
                                   {"force-exclude", &options.force_exclude},
                                   {"quiet", &options.quiet},
                                   {"all", &options.all_events}}) {
    bind(name, [is_set = flag](Value) { *is_set = true; });
  }
  for (const char* key : {"now", "profile", "method", "reader", "exclude", "baseline"}) {
    bind(key, [&options, key](Value value) {
      const Result<> applied = apply_setting(options.settings, key, value);
      if (!applied) throw CLI::ValidationError(applied.error().message);
    });
  }
  bind("date", [&options](Value value) {
    const Result<DateSetting> date = parse_date_setting(value);
    if (!date) throw CLI::ValidationError(date.error().message);
    options.settings.forced_date = *date;
  });
  bind("format", [&options](Value value) { options.format = value; });
  bind("stdin-name", [&options](Value value) { options.stdin_name = value; });
  bind("config", [&options](Value value) { options.config = value; });
  bind("person", [&options](Value value) { options.person = value; });
  bind("input", [&options](Value value) { options.jsonl = value == "jsonl"; });
  bind("color", [&options](Value value) {
    options.color = value == "auto"     ? ColorWhen::kAuto
                    : value == "always" ? ColorWhen::kAlways
                                        : ColorWhen::kNever;
  });
  if (CLI::Option* jobs = command.get_option_no_throw("--jobs")) {
    // Leading zeros are dropped, or CLI11 would read the number as octal.
    jobs->transform(
        [](std::string n) { return n.erase(0, std::min(n.find_first_not_of('0'), n.size() - 1)); });
    jobs->check(CLI::Range(0U, kMaxJobs));
  }
  bind("jobs",
       [&options](Value value) { options.jobs = static_cast<unsigned>(std::stoul(value)); });
}

void add_commands(CLI::App& app, Options& options) {
  for (const CommandUsage& usage : all_commands()) {
    CLI::App& command = *app.add_subcommand(std::string(usage.name));
    // CLI11 validates in the order of declaration, so `--help` wins over a bad value.
    command.get_help_ptr()->each([](const std::string&) { throw CLI::CallForHelp(); });
    for (const OptionUsage& option : usage.options) add_option(command, option);
    add_operands(command, usage, options);
    bind_options(command, options);
  }
  app.get_subcommand("analyze")->alias("analyse");
  CLI::App& check = *app.get_subcommand("check");
  check.get_option("--write-baseline")->excludes("--prune-baseline", "--fix", "--diff");
  check.get_option("--prune-baseline")->excludes("--diff");
}

Error wrong_operand_count(const CommandUsage& usage) {
  return {fmt::format(
      "{0} takes {1}; see \"thence {0} --help\"", usage.name,
      usage.operand.name.empty() ? "no argument" : fmt::format("one {}", usage.operand.value))};
}

// An unknown option is reported first, since it also makes its value look like an operand.
Error usage_error(const CLI::App& command, const CommandUsage& usage,
                  const CLI::ParseError& error) {
  for (const std::string& word : command.remaining()) {
    if (word == "--") break;
    if (word.size() < 2 || word[0] != '-') continue;
    std::vector<std::string> names = {"--help"};
    for (const OptionUsage& option : usage.options) names.push_back(dashed(option));
    return unknown_name("option", word.substr(0, word.find('=')),
                        std::vector<std::string_view>(names.begin(), names.end()));
  }
  switch (static_cast<CLI::ExitCodes>(error.get_exit_code())) {
    case CLI::ExitCodes::ValidationError:
      return {error.what()};
    case CLI::ExitCodes::RequiredError:
    case CLI::ExitCodes::ExtrasError:
      return wrong_operand_count(usage);
    default:
      return {fmt::format("{}; see \"thence {} --help\"", error.what(), usage.name)};
  }
}

// The conflicts that depend on values. CLI11's `excludes` sees only which options are present.
Result<> check_combination(const Options& options) {
  if ((options.fix || options.diff) && options.jsonl) {
    return Error{"--fix and --diff work on files, not on --input jsonl"};
  }
  const bool saves_baseline = options.write_baseline || options.prune_baseline;
  if (options.jsonl && (options.work || options.settings.baseline || saves_baseline))
    return Error{"--work and a baseline are for files, not for --input jsonl"};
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

// `arguments` are all but the command's name.
Result<Options> parse_command(const std::string& name, std::vector<std::string> arguments) {
  Options options{.jobs = 0};
  CLI::App app;
  add_commands(app, options);
  const std::vector<CLI::App*> named =
      app.get_subcommands([&](CLI::App* command) { return command->check_name(name); });
  if (named.empty()) {
    std::vector<std::string_view> names;
    for (const CommandUsage& usage : all_commands()) names.push_back(usage.name);
    return unknown_name("command", name, names);
  }
  CLI::App& command = *named.front();
  const CommandUsage& usage =
      *std::ranges::find(all_commands(), command.get_name(), &CommandUsage::name);

  // CLI11 would take the next argument for the value, as after `--stdin-name=$unset`.
  for (const std::string& word : arguments) {
    if (word == "--") break;
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      return Error{fmt::format("{} has no value", word)};
    }
  }
  try {
    // The subcommand parses alone. Below `app`, a "++" or a "--" would end its arguments.
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    command.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Options{.reply = help_text(usage)};
  } catch (const CLI::ParseError& error) {
    return usage_error(command, usage, error);
  }

  options.command = usage.command;
  if (options.jobs == 0) options.jobs = usable_cores();
  if (options.diff) options.fix = false;
  if (options.operands.empty() && !options.stdin_name.empty()) options.operands = {"-"};
  if (options.operands.empty() && usage.command == Command::kTimeline)
    return wrong_operand_count(usage);
  if (const Result<> valid = check_combination(options); !valid) return valid.error();
  return options;
}

// The index of the command's name. CLI11 cannot find it, because a command's options may come
// before it: `thence --format json check`.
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
  const std::string name = arguments[at];
  arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(at));
  return parse_command(name, std::move(arguments));
}

}  // namespace thence
