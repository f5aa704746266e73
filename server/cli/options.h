// Parses and validates the command line, with CLI11, by the table in usage.h.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/usage.h"
#include "config/settings.h"

namespace thence {

enum class ColorWhen : std::uint8_t { kAuto, kAlways, kNever };

struct Options {
  // The output of `--help` or `--version`. Nothing else is then set.
  std::optional<std::string> reply;

  Command command = Command::kCheck;
  std::vector<std::string> operands;
  std::string format = "text";
  std::string stdin_name;
  std::optional<std::string> config;
  Settings settings;  // They override thence.toml.
  bool jsonl = false;
  bool work = false;
  bool write_baseline = false;
  bool prune_baseline = false;
  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
  bool force_exclude = false;
  bool quiet = false;
  bool all_events = false;
  std::optional<std::string> person;
  unsigned jobs = 1;
  ColorWhen color = ColorWhen::kAuto;
};

Result<Options> parse_options(int argc, const char* const* argv);

}  // namespace thence
