// The time between two dates, as far as what is written settles it, and whether a stated length
// agrees with it once the ways that people count and round are allowed for.
#pragma once

#include <optional>
#include <string>

#include "checks/draft.h"

namespace thence::checks {

// Whether the year is written in the time, or after it in the same range: "3 to 5 May 2020".
bool has_own_year(const Draft&, TimeId);

// The fields of a time that are written or derived. Nothing for one that is vague or impossible.
std::optional<CalendarTime> firm_date(const Draft&, TimeId);

struct Gap {
  // The two ends at one grain. Fields that neither gives are made up, the same for both.
  CalendarTime from;
  CalendarTime to;
  // From the start of one to the start of the other. Negative if `to` is the earlier.
  double seconds = 0;
  // Where the ends lack a year, a month or a day, `to` may be any number of these later. Else 0.
  double cycle = 0;
  bool year_known = true;

  // Whether `to` is before `from`, and not merely past a New Year or a midnight.
  bool is_reversed() const;
  // The same, with `to` on the first turn of the cycle that is not before `from`.
  Gap forward() const;
  // The nearest whole number of units.
  int count(Grain unit) const;
  // "7 years", in this unit if that suits the gap, or else in one that does.
  std::string describe(Grain unit) const;
};

std::optional<Gap> gap_between(CalendarTime from, CalendarTime to);
std::optional<Gap> gap_between(const Draft&, TimeId from, TimeId to);

enum class Fit : std::uint8_t { kFits, kTooShort, kTooLong };

// How the length that a duration or an offset states compares with the gap.
Fit fit_of(const Meaning&, const Gap&);

// What the gap's end would be if the length were right, counted from its start (`sign` 1), or the
// reverse (-1). It has only fields that are known.
CalendarTime other_end(const Gap&, const Period&, int sign);

}  // namespace thence::checks
