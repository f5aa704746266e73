#include "timex/date_form.h"

#include <fmt/core.h>

#include "base/words.h"
#include "calendar/english_names.h"

namespace thence {

DateForm form_of(const WrittenFields& written, std::string_view sentence) {
  if (!is_ascii_digit(sentence[written.month->start]))
    return written.month < written.day ? DateForm::kMonthFirst : DateForm::kDayFirst;
  const bool is_iso =
      written.year && written.year < written.month && sentence[written.year->end] == '-';
  return is_iso ? DateForm::kIso : DateForm::kDigits;
}

std::string day_written_in(DateForm form, const CalendarTime& date, std::string_view month,
                           std::string_view day) {
  if (form == DateForm::kIso && date.year)
    return to_timex({.year = date.year, .month = date.month, .day = date.day});
  const std::string year =
      date.year ? " " + describe(CalendarTime{.grain = Grain::kYear, .year = date.year}) : "";
  if (form == DateForm::kMonthFirst)
    return fmt::format("{} {}{}{}", month, day, date.year ? "," : "", year);
  return fmt::format("{} {}{}", day, month, year);
}

}  // namespace thence
