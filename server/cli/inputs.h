// Finds the files that the operands name, and the settings that govern each.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.h"
#include "config/baseline.h"

namespace thence {

struct Input {
  std::string name;  // A path, or what to call standard input.
  bool is_stdin = false;
  std::uintmax_t size = 0;  // Zero where it is not known.
  std::shared_ptr<const Settings> settings;
  // Its thence.toml has an error, which may have hidden an exclusion, so `--fix` must not edit it.
  bool has_bad_settings = false;
  bool is_excluded = false;  // Excluded, but kept because `--fix` must still echo standard input.
  bool is_named = false;     // Named by an operand, not found in a folder.
  std::shared_ptr<const Baseline> baseline;
};

struct Inputs {
  std::vector<Input> files;  // In the order of the operands, and by name within a folder, or
                             // under `--work` in natural order.
  std::vector<Error> problems;
};

// A folder expands to its prose files, except those that are hidden, ignored by git or excluded.
// Fails only if the `--config` file is invalid.
Result<Inputs> find_inputs(const Options&);

}  // namespace thence
