// Builds the fixes that change a word or a time expression. They keep the writer's format and
// capitals, and edit only the fields that change.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/check_context.h"
#include "checks/diagnostic.h"

namespace thence::checks {

// A fix of one edit, with the new text in its title.
Fix change_to(Range, std::string text);

// Replaces a word, and keeps its capitalisation.
Fix change_word(const CheckContext&, Place, std::string_view word);

// Makes a date or a clock time read as `wanted`, with the weekday to match. Nothing if that would
// take a field that is not written.
std::optional<Fix> change_time(const CheckContext&, TimeId, const CalendarTime& wanted);

std::optional<Fix> change_weekday(const CheckContext&, TimeId, Weekday);

// Changes the number in a duration or an offset: "ten years" to "seven years".
std::optional<Fix> change_amount(const CheckContext&, TimeId, int amount);

// Removes a diagnostic's fix if it is the only one, because `--unsafe-fixes` would apply it. That
// would be a guess where either of two facts may be wrong and only one can be rewritten.
void drop_lone_fix(Diagnostic&);

// Adds the fix, if there is one.
void offer(Diagnostic&, std::optional<Fix>);

}  // namespace thence::checks
