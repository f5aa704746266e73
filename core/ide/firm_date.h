// The date that a "then" or a relative time may be replaced with. A hover can hedge and a rewrite
// cannot, so nothing is given that rests on a guess, on a bound, or on a date told in passing.
#pragma once

#include <optional>

#include "document/analysis.h"

namespace thence::ide {

std::optional<CalendarTime> firm_date(const Analysis&, const Then&);
std::optional<CalendarTime> firm_date(const Analysis&, const Time&);

}  // namespace thence::ide
