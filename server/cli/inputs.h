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
  // Its thence.toml has a mistake, which may hide the writer's wish to have it left alone.
  bool has_bad_settings = false;
  bool is_excluded = false;  // Only standard input under `--fix`, which must still be copied out.
  bool is_named = false;     // By an operand, and not found in a folder.
  std::shared_ptr<const Baseline> baseline;
};

struct Inputs {
  std::vector<Input> files;  // In the order of the operands, and by name within a folder, or
                             // under `--work` in natural order.
  std::vector<Error> problems;
};

// A folder gives the files in it that hold prose, but none that is hidden, ignored by git or
// excluded. Fails only if `--config` is wrong.
Result<Inputs> find_inputs(const Options&);

}  // namespace thence
