// A stamp is a date, a weekday or a time of day exactly as it is written, with nothing filled in
// from its context. The whole-file checks use stamps because the evaluator picks the year that
// makes a text consistent, which would hide the mistakes in a schedule.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"
#include "calendar/calendar_time.h"
#include "calendar/zone.h"

namespace thence::checks {

inline constexpr int kDaysInYear = 365;
inline constexpr int kMinutesInDay = 24 * 60;
// An arbitrary day number, used to put two dates that have no year into the same year.
inline constexpr int kSomeDay = 19900;

struct Stamp {
  // Where each field is written, in the same text as `span`. Set only by `scan_stamps` and for
  // other stamps with no `time`.
  struct Fields {
    Span weekday;
    Span day;
    Span month;
    Span year;
  };

  Range range;
  Span span;                           // In its block's text, or else in the source.
  std::optional<std::uint32_t> block;  // None in front matter.
  std::optional<std::uint32_t> time;   // Its TimeId. None if the grammar did not find it.
  std::uint32_t row = 0;
  Range key;  // In front matter, the name of its field.
  Fields fields;

  CalendarTime value;  // It may take its year and month from the other end of its range.
  std::optional<Weekday> weekday;
  std::optional<int> day_number;  // Days since 1970, if it is a full date.
  const Zone* zone = nullptr;
  bool am_pm_unknown = false;  // "3:30" may be in the afternoon.
  bool ends_range = false;     // It ends a range that the previous stamp starts.
  bool impossible = false;

  bool has_day() const { return value.month && value.day && !impossible; }
  bool has_clock() const { return value.hour && !impossible; }
  bool is_weekday() const { return weekday && !value.day; }
  bool is_year() const { return value.year && !value.month; }
  int minute_of_day() const { return *value.hour * 60 + value.minute.value_or(0); }
};

// Finds stamps by their shape alone. That covers what the time grammar does not read, or accepts
// only inside a sentence: front matter, a cell that holds only "9:30" or "Sat", and "2204-03-05".
std::vector<Stamp> scan_stamps(std::string_view text);

// An inclusive range of days, counted from 1970.
struct Days {
  int first = 0;
  int last = 0;

  // How many days this range lies after `other`. Negative if it is before, and 0 if they overlap.
  int after(Days other) const {
    return first > other.last ? first - other.last : std::min(0, last - other.first);
  }
};

// The days that a day, a month or a year covers. Nothing if it has no year, or does not exist.
std::optional<Days> days_of(const CalendarTime&);
std::optional<int> day_number_of(const CalendarTime&);
CalendarTime date_at(int day_number);
// Only the year, the month and the day, with the grain of the finest that is set.
CalendarTime date_of(const CalendarTime&);
// Gives the date the year that brings it nearest to `day_number`.
CalendarTime in_year_nearest(CalendarTime, int day_number);
// "5 March 2024", "March", "2024".
std::string date_in_words(const CalendarTime&);

}  // namespace thence::checks
