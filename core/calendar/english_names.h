// English names of months, weekdays and units, and plain-English descriptions of calendar values
// for hovers and messages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "calendar/calendar_time.h"
#include "calendar/period.h"

namespace thence {

std::string_view name(Weekday);    // "Friday".
std::string_view name(Season);     // "autumn".
std::string_view name(PartOfDay);  // "evening".
std::string_view name(Grain);      // "day".
std::string_view month_name(int);  // "March" for 3. Empty for a month that does not exist.

// These parse a lower-case name or common abbreviation, with or without a full stop: "sept.",
// "thurs".
std::optional<int> month_named(std::string_view);
std::optional<Weekday> weekday_named(std::string_view);

// "1st", "22nd".
std::string ordinal(int);

// "three", "50", "2.5".
std::string describe_number(double);
// "UTC", "UTC-5", "UTC+5:30".
std::string describe_offset(int minutes_east);

// "Friday 15 March 2024", "the 1990s", "5 March".
std::string describe(const CalendarTime&);

// "three days", "one hour and 30 minutes", "some years".
std::string describe(const Period&);

// Describes any TIMEX3 value, including PRESENT_REF ("the present"). A value that cannot be parsed
// is returned unchanged.
std::string describe_timex(std::string_view value);

}  // namespace thence
