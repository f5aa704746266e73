// The commands and their options, as a table. The parser, `--help`, the man page and the shell
// completions are all made from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace thence {

enum class Command : std::uint8_t {
  kCheck,
  kAnalyze,
  kTimeline,
  kExplain,
  kLsp,
  kCompletions,
  kMan,
  kSchema,
  kInstallReader,
};

struct OptionUsage {
  std::string_view name;   // Without its dashes.
  std::string_view value;  // What its value is called. Empty for a switch.
  std::string_view help;
  std::vector<std::string_view> choices;
  char letter = '\0';
};

struct Example {
  std::string_view line;
  std::string_view purpose;
};

struct CommandUsage {
  Command command;
  std::string_view name;
  std::string_view summary;
  OptionUsage operand;  // Its name is as a synopsis writes it: "[PATH...]".
  std::vector<OptionUsage> options;
  std::vector<Example> examples;
};

inline constexpr std::string_view kTagline = "understands time in English prose";
inline constexpr std::string_view kExitStatuses =
    "0 if all is well, 1 if check found a warning or an error, 2 for bad usage or an input that "
    "could not be read.";

std::string_view version();
std::vector<std::string_view> check_names();
const std::vector<CommandUsage>& all_commands();

// An option's help with its choices.
std::string help_of(const OptionUsage&);

}  // namespace thence
