// Measures the time from a Timespan's start to its end, using only what is written.
#pragma once

#include <optional>

#include "checks/records/records.h"

namespace thence::checks {

struct Elapsed {
  int days = 0;                // Between the two dates. Negative if the end is the earlier.
  std::optional<int> minutes;  // The total, if both ends have a time of day.
  bool has_years = false;
  // The end has no date and an earlier time of day than the start, so it is taken to be the next
  // such time: "22:00–01:00".
  bool passes_midnight = false;
  bool is_half_day_open = false;  // An end lacks "am" or "pm", so it may be twelve hours more.
};

// Nothing if the ends are only months, or may be in different time zones.
std::optional<Elapsed> elapsed_in(const Records&, const Timespan&);

}  // namespace thence::checks
