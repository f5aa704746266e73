// The fixes for a length ("for ten years") or an offset ("five years later") that disagrees with
// its dates.
#pragma once

#include "checks/conflict_explainer.h"

namespace thence::checks {

// Changes the amount to fit the dates, or each date to fit the amount. `inclusive` counts both the
// first day and the last.
void offer_fixes(const CheckContext&, const ConflictExplainer&, bool inclusive, Diagnostic&);

}  // namespace thence::checks
