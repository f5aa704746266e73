// Finds how a document writes its dates, so that inserted dates look like the writer's own.
#pragma once

#include <optional>
#include <string>

#include "document/analysis.h"
#include "timex/date_form.h"

namespace thence::ide {

// The part of a time expression that spells out a day and a month.
struct WrittenDay {
  DateForm style = DateForm::kDayFirst;
  TokenRange tokens;
  bool has_year = false;
};

std::optional<WrittenDay> written_day(const Analysis&, const Time&);

// The commonest form, or on a tie the first used. Nothing if the text spells out no day.
std::optional<DateForm> usual_style(const Analysis&);

// The time in that style, as it would stand after a preposition: "5 March 2024", "the summer of
// 1974".
std::string written_in(std::optional<DateForm>, const CalendarTime&);

}  // namespace thence::ide
