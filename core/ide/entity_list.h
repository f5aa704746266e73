// Lists the people, things and events that are worth showing, each with all its mentions.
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
  // The ids of events continue after those of Entities::all().
  EntityId id = 0;
  EntityKind kind = EntityKind::kPerson;
  std::string name;
  std::vector<ListedMention> mentions;  // In reading order.
};

// The people, those things that are named or mentioned more than once, and then the events that
// several sentences mention.
std::vector<ListedEntity> list_entities(const Analysis&);
// The same for each file of a work, with only the mentions in that file.
std::vector<std::vector<ListedEntity>> list_entities_by_file(const Analysis&);

}  // namespace thence
