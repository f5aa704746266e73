// Turns a time expression into calendar windows, using only its own words. The evaluator completes
// a bare "5 March" with the year that makes the text consistent, which would hide a mistake, so
// here it stands for any 5 March.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chronology/network.h"
#include "timex/time.h"

namespace thence {

// Whether the year is written in the time, or after it in the same range: "3 to 5 May 2020".
bool has_own_year(std::span<const Time>, TimeId);

// The fields of a time that are written or derived. Nothing for one that is vague or impossible.
std::optional<CalendarTime> firm_date(std::span<const Time>, TimeId);

// One window for a known date, or else one for each part that recurs: "Monday at 6" has two.
std::vector<Constraint> windows_of(const CalendarTime&, NodeId, bool am_pm_unknown = false);

}  // namespace thence
