// Recognises and writes the formats of a date. The `date-style` check and the editor's rewrites
// share this code, so that neither undoes the other's work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "timex/meaning.h"

namespace thence {

enum class DateForm : std::uint8_t {
  kDayFirst,    // 5 March 2024
  kMonthFirst,  // March 5, 2024
  kIso,         // 2024-03-05
  kDigits,      // 05/03/2024 and 2024/03/05, which are read but never written.
};

// The fields must include a day and a month, and be spans of `sentence`.
DateForm form_of(const WrittenFields&, std::string_view sentence);

// Writes a date, with the month and the day spelt as given. Falls back on the day first if the form
// is kDigits, or is kIso and the year is unknown.
std::string day_written_in(DateForm, const CalendarTime&, std::string_view month,
                           std::string_view day);

}  // namespace thence
