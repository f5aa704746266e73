// Finds the dated heading that a sentence stands under, as in a changelog or a log, which may
// replace the document's date as its "now". Unlike `entry_of` in timex/entry.h, which finds the day
// of a diary entry, it needs a year but no day, and it looks past undated headings.
#pragma once

#include <optional>

#include "then/passage.h"

namespace thence {

// How many time expressions back the search goes.
inline constexpr TimeId kHeadingReach = 64;

// The nearest earlier time with a year that is in a heading, is nearly alone on its line, or labels
// its line ("2019: …").
std::optional<TimeId> dated_heading_of(const Passage&, SentenceId);

}  // namespace thence
