// Adds coreference to the graph. Each mention has its own birth and death, which a fact equates
// with those of its entity, so a conflict shows exactly the links that it depends on.
#pragma once

#include "chronology/fact_graph.h"

namespace thence {

// Notes the dates of the sentence's births and deaths, for `join_mentions` in a later stage.
void note_life_dates(FactGraph&, SentenceId);
void join_mentions(FactGraph&, SentenceId);

}  // namespace thence
