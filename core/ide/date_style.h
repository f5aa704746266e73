// How a document writes its dates, so that those we write look like the writer's own.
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

// The commonest, or of those the first used. Nothing where the text spells out no day.
std::optional<DateForm> usual_style(const Analysis&);

// As it would stand after a preposition: "5 March 2024", "the summer of 1974".
std::string written_in(std::optional<DateForm>, const CalendarTime&);

}  // namespace thence::ide
