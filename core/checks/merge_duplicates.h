// Merges the findings of the whole-file checks with the others, so that one mistake is reported
// once.
#pragma once

#include <span>
#include <vector>

#include "checks/diagnostic.h"

namespace thence::checks {

// Adds `found`, the whole-file findings, to `diagnostics`, and leaves them unsorted. Two findings
// are duplicates if they are at one place, or if one's related location is the other's range. The
// more severe is kept, and on a tie the one from `diagnostics`.
void merge_duplicates(std::span<const Diagnostic* const> found,
                      std::vector<const Diagnostic*>& diagnostics);

}  // namespace thence::checks
