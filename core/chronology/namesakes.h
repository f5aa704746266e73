// One wrong join makes two innocent facts conflict. Before a conflict is reported, each of its
// mentions is tried as somebody else of that name.
#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chronology/ledger.h"
#include "chronology/solve.h"

namespace thence {

// The people with a birth, a death or an age who go by the same first name.
class Namesakes {
 public:
  Namesakes(const Entities&, const std::vector<bool>& has_life);

  // The latest few others.
  std::vector<EntityId> of(EntityId) const;

 private:
  const Entities& entities_;
  std::unordered_map<std::string_view, std::vector<EntityId>> by_first_name_;
};

// Drops a conflict that would vanish if a mention meant the person whom the document is about, and
// makes a question of one that would if it meant another namesake. `bounds` are those of each node.
void doubt_namesakes(const Ledger&, std::span<const Bounds> bounds, std::vector<Conflict>&);

}  // namespace thence
