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

enum class Weekday : std::uint8_t {
  kMonday = 1,
  kTuesday,
  kWednesday,
  kThursday,
  kFriday,
  kSaturday,
  kSunday,
};

// Those of the northern hemisphere. A winter belongs to the year in which it starts.
enum class Season : std::uint8_t { kSpring = 1, kSummer, kAutumn, kWinter };

enum class PartOfDay : std::uint8_t { kMorning, kAfternoon, kEvening, kNight, kDaytime };

struct CalendarTime {
  Grain grain = Grain::kDay;
  // Astronomical: 1 BC is 0. For a week, its ISO year; for a decade or longer, any year in it.
  std::optional<int> year;
  std::optional<int> month;
  std::optional<int> day;
  std::optional<int> hour;
  std::optional<int> minute;
  std::optional<int> second;
  // Which week, quarter, season or half of the year, counting from 1.
  std::optional<int> part;
  std::optional<Weekday> weekday;  // Only where the day of the month is unknown: "a Friday".
  std::optional<PartOfDay> part_of_day;
  std::optional<int> utc_offset;  // Minutes east of Greenwich.

  friend bool operator==(const CalendarTime&, const CalendarTime&) = default;
};

inline constexpr std::int64_t kSecondsInDay = 86400;
// No time exists farther from the year 0, since the date library holds a year in sixteen bits.
inline constexpr int kFarthestYear = 30000;

// The astronomical number of a year before Christ, and the reverse.
constexpr int year_bc(int year) { return 1 - year; }

std::string to_timex(const CalendarTime&);

// Nothing for a value that is no place on the calendar: "P3D", "PRESENT_REF".
std::optional<CalendarTime> from_timex(std::string_view);

// With the year unknown, February has 29.
int days_in_month(std::optional<int> year, int month);

// False for 31 April and 25:10. What is unknown is given the benefit of the doubt.
bool exists(const CalendarTime&);

// Nothing where the year is unknown or the date does not exist.
std::optional<Interval> interval_of(const CalendarTime&);

// The time of this grain that holds a second, counted as in Interval.
CalendarTime time_at(std::int64_t second, Grain);

// The time of a coarser grain that holds this one, as far as that is known. A time that is no
// finer than the grain is returned as it is.
CalendarTime coarsened(const CalendarTime&, Grain);

// The day that holds a time of day. A coarser time is returned as it is.
CalendarTime day_of(const CalendarTime&);

// Nothing unless the time is a known day, or lies within one.
std::optional<Weekday> weekday_of(const CalendarTime&);

// The same, with the date read in the Julian calendar.
std::optional<Weekday> julian_weekday_of(const CalendarTime&);

// Reads a date as people write one in an option, a setting or front matter.
Result<CalendarTime> parse_date(std::string_view);

}  // namespace thence
