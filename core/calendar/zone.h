// The time zones that prose names by abbreviation or by region.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "calendar/calendar_time.h"

namespace thence {

struct Zone {
  std::string_view abbreviation;  // "EST".
  std::string_view spelt;         // In lower case, without "time": "eastern standard".
  // Minutes east of Greenwich. None where it changes with the season, as that of "ET" does.
  std::optional<int> offset;
  std::string_view region;  // A region of the tz database that uses it: "America/New_York".
  // Its daylight or standard partner: "EDT" for EST. Empty if the region's clocks never change.
  std::string_view counterpart;
};

std::span<const Zone> known_zones();

// By its abbreviation, in capitals or not. Null if unknown.
const Zone* zone_named(std::string_view);

// The offset that was in force in the zone's region at this local time. Returns nothing in the same
// cases as local_time_type().
std::optional<int> utc_offset_in(const Zone&, const CalendarTime&);

}  // namespace thence
