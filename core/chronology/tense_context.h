// Whether a tense is reckoned from the writer's present. It may instead be that of a quotation, a
// dated entry, something said earlier, history told from within, or a story.
#pragma once

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

// For a fact of kind kTense. `now` has no year where the present is unknown.
bool is_told_from_the_present(const Passage&, const FactsOf&, SentenceId, const Fact&,
                              const CalendarTime& now);

}  // namespace thence
