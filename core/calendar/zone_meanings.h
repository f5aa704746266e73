// What an abbreviation such as CST or MSK stands for on a given day: in the region that is usually
// meant by it, and in the others that use it.
#pragma once

#include <cstdint>
#include <optional>

#include "calendar/tz_database.h"
#include "calendar/zone.h"

namespace thence {

// In the zone's own region: MSK was UTC+4 in 2013. Out of season, or on an unknown day, an
// abbreviation has its present offset, and "ET" has none.
std::optional<int> usual_offset(const Zone&, const CalendarTime&);

// Why an abbreviation may name a region's time, weakest first.
enum class Usage : std::uint8_t {
  kNone,
  // It is the initials of the country's "Standard Time", near the place of its usual meaning.
  // Few would write PST for Peru.
  kNeighbouringInitials,
  kInitials,  // The same, far away: NST for Nepal, which the database calls +0545.
  kListed,    // The database gives it: CST for China.
};

Usage usage_of(const Zone&, const Region&, const LocalTimeType&);

// The country of the zone's own region. Empty if the tables do not say.
std::string_view home_country(const Zone&);

}  // namespace thence
