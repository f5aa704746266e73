// The part of `weekday-mismatch` that finds a holiday beside a date that is not its day: "Labor
// Day, 9 September 2024".
#pragma once

#include "checks/check_context.h"
#include "checks/check_findings.h"

namespace thence::checks {

// `date` must have a written day and month. A movable holiday is checked only if the year is known.
// Returns whether it reported a finding.
bool check_holiday_beside(const CheckContext&, TimeId date, bool is_year_known, Findings&);

}  // namespace thence::checks
