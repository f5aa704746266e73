// The holidays that prose dates things by, and the day on which each falls in a given year.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "calendar/calendar_time.h"

namespace thence::grammar {

struct Holiday {
  std::string_view pattern;
  std::string_view examples;
  int month = 0;  // Zero for a feast that moves with Easter.
  // The day of the month, the first day that `weekday` may fall on, or the days after Easter.
  int day = 0;
  std::optional<Weekday> weekday;
  // Countries keep it on different days. This is that of the United States.
  bool national = false;
};

std::span<const Holiday> holidays();

CalendarTime date_of(const Holiday&, std::optional<int> year);

}  // namespace thence::grammar
