// Measures the time between the two ends of a range, using only what is written. The ends may lack
// a year or a day, as in "Monday to Friday".
#pragma once

#include <optional>
#include <string>

#include "checks/check_context.h"

namespace thence::checks {

struct Gap {
  // The two ends at one grain. A field that neither gives has the same placeholder in both.
  CalendarTime from;
  CalendarTime to;
  // From the start of one to the start of the other. Negative if `to` is the earlier.
  double seconds = 0;
  // In seconds, the period at which ends without a year, a month or a day recur. `to` may be any
  // number of periods later. 0 for full dates.
  double cycle = 0;

  // Whether `to` is before `from`, and not merely past a New Year or a midnight.
  bool is_reversed() const;
  // The nearest whole number of units.
  int count(Grain unit) const;
  // "7 years", in this unit if that suits the gap, or else in one that does.
  std::string describe(Grain unit) const;
};

std::optional<Gap> gap_between(CalendarTime from, CalendarTime to);
std::optional<Gap> gap_between(const CheckContext&, TimeId from, TimeId to);

}  // namespace thence::checks
