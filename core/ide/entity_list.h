// The entities that are worth showing, each with all its mentions.
#pragma once

#include <string>
#include <vector>

#include "document/analysis.h"

namespace thence {

struct ListedMention {
  Range range;
  Basis basis = Basis::kStated;
};

struct ListedEntity {
  // Events are numbered on from the end of Entities::all().
  EntityId id = 0;
  EntityKind kind = EntityKind::kPerson;
  std::string name;
  std::vector<ListedMention> mentions;  // In reading order.
};

// The people, those things that are named or mentioned more than once, and then the events that
// several sentences mention.
std::vector<ListedEntity> list_entities(const Analysis&);
// For each file of a work, those that it mentions, with only its own mentions.
std::vector<std::vector<ListedEntity>> list_entities_by_file(const Analysis&);

}  // namespace thence
