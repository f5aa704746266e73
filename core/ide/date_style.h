// How a document writes its dates, so that those we write look like the writer's own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "document/analysis.h"

namespace thence::ide {

enum class DateStyle : std::uint8_t {
  kDayFirst,    // 5 March 2024
  kMonthFirst,  // March 5, 2024
  kIso,         // 2024-03-05
  kNumeric,     // 05/03/2024, which we read but never write: its order is in doubt.
};

// The part of a time expression that spells out a day and a month.
struct WrittenDay {
  DateStyle style = DateStyle::kDayFirst;
  TokenRange tokens;
  bool has_year = false;
};

std::optional<WrittenDay> written_day(const Analysis&, const Time&);

// The commonest, or of those the first used. Nothing where the text spells out no day.
std::optional<DateStyle> usual_style(const Analysis&);

// As it would stand after a preposition: "5 March 2024", "the summer of 1974".
std::string written_in(std::optional<DateStyle>, const CalendarTime&);

}  // namespace thence::ide
