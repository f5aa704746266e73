// Groups the inputs into works: all of them under `--work`, and otherwise as their settings say. A
// work is read whole, but only its named files, and what those include, are reported on.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/inputs.h"
#include "works/work_plan.h"

namespace thence {

struct WorkInput {
  WorkPlan plan;
  std::shared_ptr<const Settings> settings;
  // For each file of the plan: what to call it, and which input it is if it is reported on.
  std::vector<std::string> names;
  std::vector<std::optional<std::size_t>> inputs;
  std::vector<std::string> warnings;
  std::vector<std::string> errors;
};

struct Grouping {
  std::vector<WorkInput> works;
  std::vector<std::optional<std::size_t>> work_of;  // For each input.
};

// Appends the included files to `inputs`.
Grouping group_into_works(const Options&, std::vector<Input>& inputs);

}  // namespace thence
