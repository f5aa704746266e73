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
  std::string_view region;  // A place of the tz database that keeps it: "America/New_York".
  // The abbreviation of its region's other season: "EDT". Empty if clocks there never change.
  std::string_view counterpart;
};

std::span<const Zone> known_zones();

// By its abbreviation, in capitals or not. Null if unknown.
const Zone* zone_named(std::string_view);

// The offset that the zone's region kept when its clocks showed this time, or at noon of this day.
// Nothing where the day is unknown, the clocks were being changed, or the system's tz database
// does not say.
std::optional<int> utc_offset_in(const Zone&, const CalendarTime&);

}  // namespace thence
