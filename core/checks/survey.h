// Runs the checks that look at a whole file, and merges what they find with the sentences' findings
// so that one slip is reported once.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "checks/check.h"

namespace thence::checks {

// The result is in no order.
void survey_files(const Draft&, std::span<const std::pair<const Check*, Severity>>,
                  std::vector<Diagnostic>&);

}  // namespace thence::checks
