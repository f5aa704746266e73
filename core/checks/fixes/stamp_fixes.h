// Builds the fixes that change a Stamp, which is a date or a time of day in a file's records. Each
// edits only the fields that change, and leaves the markup intact.
#pragma once

#include <optional>

#include "checks/check_context.h"
#include "checks/diagnostic.h"
#include "checks/records/stamp.h"

namespace thence::checks {

// Changes the stamp to `wanted`, with the weekday to match. Nothing if no written field would
// change.
std::optional<Fix> change_stamp(const CheckContext&, const Stamp&, const CalendarTime& wanted);

std::optional<Fix> change_stamp_weekday(const CheckContext&, const Stamp&, Weekday);

// Exchanges "am" and "pm".
std::optional<Fix> change_half_of_day(const CheckContext&, const Stamp&);

// Splits the fix's edits so that they avoid the block's markup. Nothing where that cannot be done.
std::optional<Fix> around_markup(const CheckContext&, std::uint32_t block, std::optional<Fix>);

}  // namespace thence::checks
