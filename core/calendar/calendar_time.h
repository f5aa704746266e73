// A position on the calendar at some granularity (its "grain"): a minute, a day, a season, a
// century. Any field may be unknown, as the year is in "5 March".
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

// A half-open interval of wall-clock time, in seconds since 1970 in the proleptic Gregorian
// calendar. It ignores time zones.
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

// The seasons of the northern hemisphere. A winter belongs to the year in which it starts.
enum class Season : std::uint8_t { kSpring = 1, kSummer, kAutumn, kWinter };

enum class PartOfDay : std::uint8_t { kMorning, kAfternoon, kEvening, kNight, kDaytime };

struct CalendarTime {
  Grain grain = Grain::kDay;
  // In astronomical numbering, where 1 BC is 0. A week has its ISO year, and a decade or anything
  // longer may have any year within it.
  std::optional<int> year;
  std::optional<int> month;
  std::optional<int> day;
  std::optional<int> hour;
  std::optional<int> minute;
  std::optional<int> second;
  // Which week, quarter, season or half of the year, counting from 1.
  std::optional<int> part;
  std::optional<Weekday> weekday;  // Set only if the day of the month is unknown: "a Friday".
  std::optional<PartOfDay> part_of_day;
  std::optional<int> utc_offset;  // Minutes east of Greenwich.

  friend bool operator==(const CalendarTime&, const CalendarTime&) = default;
};

inline constexpr std::int64_t kSecondsInDay = 86400;
// Years further than this from year 0 are invalid, since the date library stores a year in 16 bits.
inline constexpr int kFarthestYear = 30000;

// The astronomical number of a year before Christ, and the reverse.
constexpr int year_bc(int year) { return 1 - year; }

std::string to_timex(const CalendarTime&);

// Parses a TIMEX3 value. Returns nothing if it is not a calendar time: "P3D", "PRESENT_REF".
std::optional<CalendarTime> from_timex(std::string_view);

// February has 29 days if the year is unknown.
int days_in_month(std::optional<int> year, int month);

// False for 31 April and 25:10. Unknown fields are assumed to be valid.
bool exists(const CalendarTime&);

// Nothing where the year is unknown or the date does not exist.
std::optional<Interval> interval_of(const CalendarTime&);

// The time of this grain that contains the given second, which is counted as in Interval.
CalendarTime time_at(std::int64_t second, Grain);

// Rounds a time to the coarser one that contains it, such as a day to its month. A time that is
// already that coarse is returned unchanged.
CalendarTime coarsened(const CalendarTime&, Grain);

// The day that contains a time of day. A day or anything coarser is returned unchanged.
CalendarTime day_of(const CalendarTime&);

// The weekday of a fully known day or of a time within one. Otherwise the `weekday` field.
std::optional<Weekday> weekday_of(const CalendarTime&);

// The weekday of a fully known day, with its date read in the Julian calendar.
std::optional<Weekday> julian_weekday_of(const CalendarTime&);

// Reads a date as people write one in an option, a setting or front matter.
Result<CalendarTime> parse_date(std::string_view);

}  // namespace thence
