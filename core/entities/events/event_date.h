// The date that a text gives an event, to the day, in a form that is quick to compare.
#pragma once

#include <cstdint>

#include "timex/time.h"

namespace thence {

struct EventDate {
  enum class Kind : std::uint8_t {
    kUnknown,
    kYearless,  // Also if the year is only guessed. The days are then those of the year 0.
    kFull,
  };

  // Its first and last day, in Unit::kDate.
  std::int32_t first = 0;
  std::int32_t last = 0;
  Kind kind = Kind::kUnknown;
  bool is_written = false;     // By a year or a month, unlike "on Friday" or "a year later".
  bool is_from_today = false;  // Relative to the document's date: "last year".

  bool is_known() const { return kind != Kind::kUnknown; }
  std::int32_t days() const { return last - first + 1; }
  friend bool operator==(const EventDate&, const EventDate&) = default;
};

EventDate date_of(const Time&);

enum class DateOrder : std::uint8_t { kAgree, kEarlier, kLater, kUnknown };

// The order of the first date relative to the second. Two dates agree if they overlap.
DateOrder compare(EventDate, EventDate);

// Whether the first date is more precise than the second.
bool is_finer(const EventDate&, const EventDate&);

}  // namespace thence
