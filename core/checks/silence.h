// Applies the comments by which a writer switches checks off: `thence-ignore` for a line, and
// `thence-off` until the next `thence-on`.
#pragma once

#include <vector>

#include "analysis/analysis.h"
#include "checks/diagnostic.h"

namespace thence::checks {

// The diagnostics are in reading order, and stay so.
void drop_silenced(const Analysis&, std::vector<Diagnostic>&);

}  // namespace thence::checks
