// The fixes for a length ("for ten years") or an offset ("five years later") that disagrees with
// its dates.
#pragma once

#include "checks/chain.h"

namespace thence::checks {

// Changes the amount to fit the dates, or each date to fit the amount. `inclusive` counts both the
// first day and the last.
void offer_repairs(const Draft&, const Chain&, bool inclusive, Diagnostic&);

}  // namespace thence::checks
