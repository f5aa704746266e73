// Writes repairs as the writer would have: in their format and their capitals, touching only the
// fields that change.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/diagnostic.h"
#include "checks/draft.h"

namespace thence::checks {

// A fix of one edit, titled by what it writes.
Fix change_to(Range, std::string text);

// Replaces a word, in its capitals.
Fix change_word(const Draft&, Place, std::string_view word);

// Makes a date or a clock time read as `wanted`, with the weekday to match. Nothing if that would
// take a field that is not written.
std::optional<Fix> change_time(const Draft&, TimeId, const CalendarTime& wanted);

std::optional<Fix> change_weekday(const Draft&, TimeId, Weekday);

// Makes a duration or an offset count so many of its unit.
std::optional<Fix> change_amount(const Draft&, TimeId, int amount);

// `--unsafe-fixes` applies a fix that has no rival. Where either of two facts may be the wrong one
// and only one can be rewritten, that would be a guess.
void drop_lone_fix(Diagnostic&);

// Adds the fix, if there is one.
void offer(Diagnostic&, std::optional<Fix>);

}  // namespace thence::checks
