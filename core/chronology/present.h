// What "now" is for a sentence: the document's date, or that of the diary or changelog entry that
// holds it.
#pragma once

#include <optional>

#include "then/passage.h"

namespace thence {

// How many times back an entry's date may stand.
inline constexpr TimeId kEntryReach = 64;

// That of the nearest heading, or of a line with little but a date.
std::optional<TimeId> entry_date(const Passage&, SentenceId);

}  // namespace thence
