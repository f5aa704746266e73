// The holidays that prose dates things by, and the day on which each falls in a given year.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "calendar/calendar_time.h"

namespace thence::grammar {

// The rule for a holiday's date. It applies from the year `since` until the next rule starts.
struct HolidayRule {
  int since = 0;
  int month = 0;  // Zero for a feast that moves with Easter.
  // The day of the month, the first day that `weekday` may fall on, or the days after Easter.
  int day = 0;
  std::optional<Weekday> weekday;
};

struct Holiday {
  enum class Kind : std::uint8_t {
    kDay,
    kSeason,    // Without "Day", the name also covers the days around it: "over Christmas".
    kNational,  // Its date differs between countries. The table gives that of the United States.
    kGeneric,   // Like kNational, but so many countries use the name that any date is possible.
  };

  std::string_view pattern;
  std::string_view examples;
  std::vector<HolidayRule> rules;  // Oldest first.
  Kind kind = Kind::kDay;

  bool is_national() const { return kind >= Kind::kNational; }
};

std::span<const Holiday> holidays();

// The rule of that year or, for an unknown year, the present one. Null before the holiday existed.
const HolidayRule* rule_of(const Holiday&, std::optional<int> year);

// The holiday's date in a year. It has no month or day if the holiday did not yet exist.
CalendarTime date_of(const Holiday&, std::optional<int> year);

// The Gregorian date of a feast that moves with Easter, as the Orthodox churches keep it.
CalendarTime orthodox_date_of(const HolidayRule&, int year);

}  // namespace thence::grammar
