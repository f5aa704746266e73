// Runs the checks that read a whole file, and merges their findings with the other checks' so that
// one mistake is reported once.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "checks/check.h"

namespace thence::checks {

// Adds to the diagnostics, and leaves them unsorted.
void run_file_checks(const CheckContext&, std::span<const std::pair<const Check*, Severity>>,
                     std::vector<Diagnostic>&);

}  // namespace thence::checks
