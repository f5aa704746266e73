// The forms in which a day is written. The `date-style` check and the editor's rewrites both tell
// them apart and write them here, so that neither undoes the other's work.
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

// The fields have a day and a month, and are spans of this sentence.
DateForm form_of(const WrittenFields&, std::string_view sentence);

// With the month and the day spelt as given. The day comes first in a form that cannot be written,
// as ISO's cannot without a year.
std::string day_written_in(DateForm, const CalendarTime&, std::string_view month,
                           std::string_view day);

}  // namespace thence
