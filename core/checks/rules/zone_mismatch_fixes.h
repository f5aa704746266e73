// The fixes of `zone-mismatch`, which change a time's hour, its zone's abbreviation, or both.
#pragma once

#include <optional>
#include <span>

#include "checks/diagnostic.h"
#include "checks/rules/zone_mismatch_lists.h"

namespace thence::checks {

// In minutes, for each end of a range. A single time has only `end`.
struct Shift {
  int start = 0;
  int end = 0;

  Shift operator-() const { return {-start, -end}; }
  friend bool operator==(const Shift&, const Shift&) = default;
};

int minute_of_day(const Time&);

// The time after the shift, on the 24-hour clock: "09:00", "09:00–10:30".
std::string describe_shifted(const CheckContext&, const ZonedTime&, Shift);

std::optional<Fix> shift_clock(const CheckContext&, const ZonedTime&, Shift);

// Changes each time's abbreviation to that of its zone's other season, such as EST to EDT. With
// `keep_moment` the hour changes too, so that the moment stays the same.
std::optional<Fix> change_season(const CheckContext&, std::span<const ZonedTime>, bool keep_moment);

}  // namespace thence::checks
