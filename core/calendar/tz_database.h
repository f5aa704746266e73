// What the tz database says of clocks and places. Each of its files is read when it is first
// needed, and any thread may ask.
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

// What a region's clocks kept when they showed this time, or at noon of this day. Nothing where
// the day is unknown, or the clocks were being changed.
std::optional<LocalTimeType> local_time_type(std::string_view region, const CalendarTime&);

struct Region {
  std::string name;     // "Asia/Kathmandu".
  std::string country;  // "Nepal".
};

std::span<const Region> all_regions();

// The regions of a country, a city or a province that the tables name. The name is in lower case,
// with spaces for hyphens: "nepal", "port au prince", "queensland".
std::span<const Region* const> regions_named(std::string_view);

}  // namespace thence
