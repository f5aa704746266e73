// The holidays that prose dates things by, and the day on which each falls in a given year.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "calendar/calendar_time.h"

namespace thence::grammar {

// How a holiday's day is found, from some year until the next rule's.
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
    kSeason,    // Without "Day", its name also covers the days around: "over Christmas".
    kNational,  // Some countries keep it in another month. This is that of the United States.
    kGeneric,   // Likewise, but the name fits any day of the year in some country.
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

// With no month or day where the holiday did not yet exist.
CalendarTime date_of(const Holiday&, std::optional<int> year);

// The Gregorian date of a feast that moves with Easter, as the Orthodox churches keep it.
CalendarTime orthodox_date_of(const HolidayRule&, int year);

}  // namespace thence::grammar
