// Abbreviations such as CST and MSK mean different offsets in different places and years. This
// finds an abbreviation's usual offset on a given day, and the other regions that it may refer to.
#pragma once

#include <cstdint>
#include <optional>

#include "calendar/tz_database.h"
#include "calendar/zone.h"

namespace thence {

// The abbreviation's offset on that day in the zone's own region: MSK was UTC+4 in 2013. If the day
// is unknown, or the abbreviation was not in force (EST in July), it is the present offset. "ET"
// has no offset on an unknown day.
std::optional<int> usual_offset(const Zone&, const CalendarTime&);

// The evidence that an abbreviation may refer to a region's time, weakest first.
enum class Usage : std::uint8_t {
  kNone,
  // It matches the initials of "<Country> Standard Time", but the country is near the usual
  // meaning's region, so this use is unlikely. Few would write PST for Peru.
  kNeighbouringInitials,
  // It matches the initials of a distant country: NST for Nepal, which the database calls +0545.
  kInitials,
  kListed,  // The database itself uses it for the region: CST for China.
};

Usage usage_of(const Zone&, const Region&, const LocalTimeType&);

// The country of the zone's own region. Empty if the tables do not say.
std::string_view home_country(const Zone&);

}  // namespace thence
