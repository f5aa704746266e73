// Adds coreference to the graph. Each mention has its own birth and death, which a fact equates
// with those of its entity, so a conflict shows exactly the links that it depends on.
#pragma once

#include <vector>

#include "chronology/fact_graph.h"

namespace thence {

// `has_life` says for each entity whether the text gives it a birth, a death or an age.
void join_mentions(FactGraph&, const std::vector<bool>& has_life);

}  // namespace thence
