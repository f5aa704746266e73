// The parts of `date-typo` that look beyond a time's own words.
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

// "2204" among dates of 2024.
void check_stray_year(const Draft&, TimeId, Findings&);

// "Februrary 17, 2023".
void check_names(const Draft&, SentenceId, Findings&);

// "7 p.m. in the morning".
void check_half_of_day(const Draft&, TimeId, Findings&);

}  // namespace thence::checks
