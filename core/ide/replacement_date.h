// Finds the date that may safely replace a "then" or a relative time. A hover can hedge but a
// rewrite cannot, so it gives no date that rests on a guess, on a limit such as "by 1990", or on a
// date mentioned in passing.
#pragma once

#include <optional>

#include "document/analysis.h"

namespace thence::ide {

std::optional<CalendarTime> replacement_date(const Analysis&, const Then&);
std::optional<CalendarTime> replacement_date(const Analysis&, const Time&);

}  // namespace thence::ide
