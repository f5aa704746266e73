// Guards against wrong coreference links, each of which can make two correct facts conflict. Before
// a conflict is reported, each of its mentions is tried as another person of the same name.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chronology/fact_graph.h"
#include "chronology/solve.h"

namespace thence {

// Groups by first name the people who have a birth, a death or an age.
class Namesakes {
 public:
  Namesakes(const Entities&, const std::vector<bool>& has_life);

  // The few most recently introduced others with this person's first name.
  std::vector<EntityId> of(EntityId) const;

 private:
  const Entities& entities_;
  std::unordered_map<std::string_view, std::vector<EntityId>> by_first_name_;
};

// Drops a conflict that would vanish if a mention meant the document's topic. If it would vanish
// with another namesake, a firm conflict becomes a question and a question is dropped. `bounds` has
// an entry for each node.
void weigh_namesakes(const FactGraph&, std::span<const Bounds> bounds, std::vector<Conflict>&);

}  // namespace thence
