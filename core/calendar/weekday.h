// Arithmetic on the days of the week.
#pragma once

#include "calendar/calendar_time.h"

namespace thence {

// `days` may be negative.
constexpr Weekday weekday_after(Weekday from, int days) {
  return static_cast<Weekday>(((static_cast<int>(from) - 1 + days) % 7 + 7) % 7 + 1);
}

// From 0 to 6.
constexpr int days_until(Weekday from, Weekday to) {
  return (static_cast<int>(to) - static_cast<int>(from) + 7) % 7;
}

// The shorter way round, from -3 to 3.
constexpr int days_to_nearest(Weekday from, Weekday to) {
  return (days_until(from, to) + 3) % 7 - 3;
}

}  // namespace thence
