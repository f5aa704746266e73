// The parts of `date-typo` that have files of their own.
#pragma once

#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/records/records.h"

namespace thence::checks {

// "2204" among dates of 2024.
void check_stray_year(const CheckContext&, TimeId, Findings&);

// A year in a row or a field that is too far off for the time grammar to read: "2204-03-05".
void check_absurd_years(const CheckContext&, const Records&, Findings&);

// A date that is a year off the day of writing, or off the year of its title.
void check_years_off(const CheckContext&, const Records&, Findings&);

// "Februrary 17, 2023".
void check_names(const CheckContext&, SentenceId, Findings&);

// "7 p.m. in the morning".
void check_half_of_day(const CheckContext&, TimeId, Findings&);

}  // namespace thence::checks
