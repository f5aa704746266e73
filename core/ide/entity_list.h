// The entities that are worth showing, each with all its mentions.
#pragma once

#include <vector>

#include "document/analysis.h"

namespace thence {

struct ListedMention {
  Range range;
  Basis basis = Basis::kStated;
};

struct ListedEntity {
  EntityId id = 0;
  std::vector<ListedMention> mentions;  // In reading order.
};

// The people, and those things that are named or mentioned more than once.
std::vector<ListedEntity> list_entities(const Analysis&);

}  // namespace thence
