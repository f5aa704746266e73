// A length of time, such as "three days" or "two years and a month", and the arithmetic that
// moves a calendar time by one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/calendar_time.h"

namespace thence {

struct Period {
  struct Part {
    double amount = 0;
    Grain unit = Grain::kDay;

    friend bool operator==(const Part&, const Part&) = default;
  };

  std::optional<double> amount;  // None for "several days".
  Grain unit = Grain::kDay;
  std::vector<Part> rest;  // In smaller units: the month of "two years and a month".

  friend bool operator==(const Period&, const Period&) = default;
};

// "P3D", "PT1H30M", "PXY".
std::string to_timex(const Period&);
std::optional<Period> period_from_timex(std::string_view);

// A month or any longer unit has its average length.
double seconds_in(Grain unit);
std::optional<double> seconds_in(const Period&);

// Moves a time by a number of units, which may be negative, and keeps its grain. If the new month
// is too short, the day becomes that month's last. Fields that cannot be determined become unknown:
// three days after "27 February" depends on the year, so without one it is "some day".
CalendarTime shifted(const CalendarTime&, int count, Grain unit);

// Moves a time later (`sign` 1) or earlier (-1). A fraction of a unit is counted in smaller ones.
CalendarTime shifted(const CalendarTime&, const Period&, int sign);

// How many boundaries of the unit lie between two times: 1 year from December 1990 to January 1991.
// Negative if `to` is the earlier. Returns nothing unless both are known.
std::optional<int> units_between(const CalendarTime& from, const CalendarTime& to, Grain unit);

}  // namespace thence
