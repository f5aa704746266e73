// Looks up UTC offsets and place names in the tz database. Its files are loaded on first use. Any
// thread may call it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "calendar/calendar_time.h"

namespace thence {

struct LocalTimeType {
  int offset = 0;                 // Minutes east of Greenwich.
  std::string_view abbreviation;  // "MSK", or a number where none is well known: "+0545".
};

// The offset that was in force in a region at this local time, or at noon if the time is a whole
// day. Returns nothing if the day is unknown, or if a clock change skips or repeats the time.
std::optional<LocalTimeType> local_time_type(std::string_view region, const CalendarTime&);

struct Region {
  std::string name;     // "Asia/Kathmandu".
  std::string country;  // "Nepal".
};

std::span<const Region> all_regions();

// The regions that belong to a country, city or province in the database's tables. The name must be
// in lower case, with spaces for hyphens: "nepal", "port au prince", "queensland".
std::span<const Region* const> regions_named(std::string_view);

}  // namespace thence
