// Repairs for the stamps of a file's records. Each touches only the fields that change, and keeps
// off the markup.
#pragma once

#include <optional>

#include "checks/diagnostic.h"
#include "checks/draft.h"
#include "checks/records/stamp.h"

namespace thence::checks {

// Makes it read as `wanted`, with the weekday to match. Nothing if no written field would change.
std::optional<Fix> change_stamp(const Draft&, const Stamp&, const CalendarTime& wanted);

std::optional<Fix> change_stamp_weekday(const Draft&, const Stamp&, Weekday);

// The same time of day in the other half of the day.
std::optional<Fix> change_half_of_day(const Draft&, const Stamp&);

// The fix, cut around the markup of the block that it edits. Nothing where that cannot be done.
std::optional<Fix> around_markup(const Draft&, std::uint32_t block, std::optional<Fix>);

}  // namespace thence::checks
