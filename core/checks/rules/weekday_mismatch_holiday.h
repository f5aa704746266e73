// A holiday beside a date that is not its day: "Labor Day, 9 September 2024".
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

// For a time that has a written day and month. A holiday that moves is checked only in a known
// year. Returns whether it has reported.
bool check_holiday_beside(const Draft&, TimeId date, bool is_year_known, Findings&);

}  // namespace thence::checks
