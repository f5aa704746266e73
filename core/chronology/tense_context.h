// Decides whether a tense is relative to the writer's present. It may instead be relative to a
// quotation, a dated entry, an earlier announcement, a moment in history, or a story.
#pragma once

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

// For a fact of kind kTense. `now` has no year where the present is unknown.
bool is_relative_to_present(const Passage&, const FactsOf&, SentenceId, const Fact&,
                            const CalendarTime& now);

}  // namespace thence
