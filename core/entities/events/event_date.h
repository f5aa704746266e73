// The date that a text gives an event, to the day, in a form that is quick to compare.
#pragma once

#include <cstdint>

#include "timex/time.h"

namespace thence {

struct EventDate {
  enum class Kind : std::uint8_t {
    kUnknown,
    kYearless,  // Also where the year is only guessed. It is then counted within the year 0.
    kFull,
  };

  // Its first and last day, in Unit::kDate.
  std::int32_t first = 0;
  std::int32_t last = 0;
  Kind kind = Kind::kUnknown;
  bool is_written = false;  // In numbers or by a month's name: not "on Friday" or "a year later".
  bool is_from_today = false;  // "Last year", and "on Friday" in news.

  bool is_known() const { return kind != Kind::kUnknown; }
  std::int32_t days() const { return last - first + 1; }
  friend bool operator==(const EventDate&, const EventDate&) = default;
};

EventDate date_of(const Time&);

enum class DateOrder : std::uint8_t { kAgree, kEarlier, kLater, kUnknown };

// How the first lies against the second. Two dates agree if they overlap.
DateOrder compare(EventDate, EventDate);

// Whether the first leaves less open than the second.
bool is_finer(const EventDate&, const EventDate&);

}  // namespace thence
