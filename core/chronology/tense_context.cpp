#include "chronology/tense_context.h"

#include "chronology/present.h"

namespace thence {

bool is_told_from_the_present(const Passage& passage, const FactsOf& /*facts*/, SentenceId sentence,
                              const Fact& fact, const CalendarTime& /*now*/) {
  return !passage.sentences()[sentence].is_quoted(fact.cue.start) && !entry_date(passage, sentence);
}

}  // namespace thence
