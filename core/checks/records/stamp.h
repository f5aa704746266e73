// A date, a weekday or a time of day as it is written, with nothing filled in from its context. The
// evaluator picks the year that makes a text consistent, which would hide the slips in a schedule.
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
// Any year will do to compare two dates that have none.
inline constexpr int kSomeDay = 19900;

struct Stamp {
  // Where each field of a scanned stamp is written, as `span` is. Empty for one that is not.
  struct Fields {
    Span weekday;
    Span day;
    Span month;
    Span year;
  };

  Range range;
  Span span;                           // In its block's text, or else in the source.
  std::optional<std::uint32_t> block;  // None in front matter.
  std::optional<std::uint32_t> time;   // Its TimeId. None for a scanned one.
  std::uint32_t row = 0;
  Range key;  // Of its field of front matter.
  Fields fields;

  CalendarTime value;  // With the year and the month that the other end of its range gives.
  std::optional<Weekday> weekday;
  std::optional<int> day_number;  // From 1970, if it is a whole date.
  const Zone* zone = nullptr;
  bool half_day_open = false;  // "3:30" may be in the afternoon.
  bool ends_range = false;     // That the stamp before it starts.
  bool impossible = false;

  bool has_day() const { return value.month && value.day && !impossible; }
  bool has_clock() const { return value.hour && !impossible; }
  bool is_weekday() const { return weekday && !value.day; }
  bool is_year() const { return value.year && !value.month; }
  int minute_of_day() const { return *value.hour * 60 + value.minute.value_or(0); }
};

// Finds stamps by their shape alone, where the grammar does not look or wants a sentence's support:
// in front matter, in a cell that holds only "9:30" or "Sat", and in "2204-03-05".
std::vector<Stamp> scan_stamps(std::string_view text);

// Whole days, both included, counted from 1970.
struct Days {
  int first = 0;
  int last = 0;

  // How far these lie after the others. Negative if before, and 0 if they meet.
  int after(Days other) const {
    return first > other.last ? first - other.last : std::min(0, last - other.first);
  }
};

// Those of a day, a month or a year. Nothing without a year, or if it does not exist.
std::optional<Days> days_of(const CalendarTime&);
std::optional<int> day_number_of(const CalendarTime&);
CalendarTime date_at(int day_number);
// The year, the month and the day, at the grain of the finest.
CalendarTime date_of(const CalendarTime&);
// In the year that brings it nearest to that day.
CalendarTime in_year_nearest(CalendarTime, int day_number);
// "5 March 2024", "March", "2024".
std::string date_in_words(const CalendarTime&);

}  // namespace thence::checks
