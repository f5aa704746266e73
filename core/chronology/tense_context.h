// Whether a tense is reckoned from the writer's present, and not from that of a quotation or of a
// dated entry.
#pragma once

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

bool is_told_from_the_present(const Passage&, const FactsOf&, SentenceId, const Fact&,
                              const CalendarTime& now);

}  // namespace thence
