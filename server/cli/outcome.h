// The result of running a command on one document: what to print, and what to count for the summary
// and the exit status.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "config/baseline.h"

namespace thence {

struct Tally {
  std::size_t documents = 0;
  std::array<std::size_t, 4> findings{};  // By Severity.
  std::size_t fixable = 0;
  std::size_t unsafe = 0;  // Fixable too, with --unsafe-fixes.
  std::size_t fixed = 0;
};

// What a baseline would hold for one file, if it were saved now.
struct BaselineEntries {
  const Baseline* baseline = nullptr;
  std::string file;
  Baseline::Entries entries;
};

struct Outcome {
  std::string output;
  bool is_document = false;  // The output is the fixed text itself.
  std::string error_output;  // For standard error: the findings, when the output is the fixed text.
  std::vector<std::string> warnings;  // About the input. They do not change the exit status.
  std::vector<std::string> errors;
  Tally tally;
  std::optional<BaselineEntries> recorded;
};

}  // namespace thence
