// A place on the calendar at some grain: a minute, a day, a season, a century. Any field may be
// unknown, as in "5 March" with no year.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// Finest first.
enum class Grain : std::uint8_t {
  kSecond,
  kMinute,
  kHour,
  kPartOfDay,
  kDay,
  kWeekend,
  kWeek,
  kMonth,
  kQuarter,
  kSeason,
  kHalfYear,
  kYear,
  kDecade,
  kCentury,
  kMillennium,
};

// Seconds since 1970 in the proleptic Gregorian calendar, as the wall clock reads. Half-open.
struct Interval {
  std::int64_t start = 0;
  std::int64_t end = 0;

  constexpr bool contains(Interval other) const { return start <= other.start && other.end <= end; }
  constexpr bool before(Interval other) const { return end <= other.start; }
  friend constexpr bool operator==(const Interval&, const Interval&) = default;
};

struct CalendarTime {
  Grain grain = Grain::kDay;
  std::optional<int> year;  // Astronomical: 1 BC is 0.
  std::optional<int> month;
  std::optional<int> day;
  std::optional<int> hour;
  std::optional<int> minute;
  std::optional<int> second;

  friend bool operator==(const CalendarTime&, const CalendarTime&) = default;
};

std::string to_timex(const CalendarTime&);

// Nothing where the year is unknown or the date does not exist.
std::optional<Interval> interval_of(const CalendarTime&);

// The day that holds a time of day. A coarser time is returned as it is.
CalendarTime day_of(const CalendarTime&);

// Reads a date as people write one in an option, a setting or front matter.
Result<CalendarTime> parse_date(std::string_view);

}  // namespace thence
