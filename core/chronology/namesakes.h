// Guards against wrong coreference links, each of which can make two correct facts conflict. Before
// a conflict is reported, each of its mentions is tried as another person of the same name.
#pragma once

#include <vector>

#include "chronology/components.h"
#include "chronology/fact_graph.h"

namespace thence {

// Notes the names of the people with a birth, a death or an age whom the sentence introduces.
void note_names(FactGraph&, SentenceId);

// The few most recently introduced others of those, with this person's first name.
std::vector<EntityId> namesakes_of(const FactGraph&, EntityId);

// Whether a conflict still stands. It does not if it would vanish if a mention meant the document's
// topic. If it would vanish with another namesake, a firm conflict is made a question, and a
// question does not stand.
bool survives_namesakes(const FactGraph&, const FactStore&, const Components&, Conflict&);

}  // namespace thence
