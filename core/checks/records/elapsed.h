// The time from a stretch's start to its end, as far as what is written settles it.
#pragma once

#include <optional>

#include "checks/records/records.h"

namespace thence::checks {

struct Elapsed {
  int days = 0;                // Between the two dates. Negative if the end is the earlier.
  std::optional<int> minutes;  // In all, where both have a time of day.
  bool has_years = false;
  // The end has no date of its own and its clock reads less, so it is taken for the next such hour.
  bool passes_midnight = false;
  bool is_half_day_open = false;  // It may be twelve hours more.
};

// Nothing for months, or where the clocks may be those of two places.
std::optional<Elapsed> elapsed_in(const Records&, const Stretch&);

}  // namespace thence::checks
