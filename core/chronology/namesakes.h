// One wrong join makes two innocent facts conflict. Before a conflict is reported, each of its
// mentions is tried as somebody else of that name.
#pragma once

#include <span>
#include <vector>

#include "chronology/ledger.h"
#include "chronology/solve.h"

namespace thence {

// Drops a conflict that would vanish if a mention meant the person whom the document is about, and
// makes a question of one that would if it meant another namesake. `bounds` are those of each node.
void doubt_namesakes(const Ledger&, std::span<const Bounds> bounds, std::vector<Conflict>&);

}  // namespace thence
