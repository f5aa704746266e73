// Who a name, a pronoun or a description stands for, and how old they are at that point of the
// text. A thing counts too if it has a founding.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/analysis.h"
#include "ide/lookup.h"

namespace thence::ide {

struct EntityMention {
  Range range;
  Place head;
  Join join;
};

// The mention under the cursor or just before it, if there is more to say of it than its own words:
// a date, or another mention. A "then" or a time in the same place comes first.
std::optional<EntityMention> entity_mention_at(const Analysis&, std::uint32_t offset, Coverage);

Range introduction_of(const Analysis&, EntityId);
// In reading order, with the introduction.
std::vector<Range> mentions_of(const Analysis&, EntityId);

// In whole years.
struct AgeRange {
  std::int64_t least = 0;
  std::int64_t most = 0;
  Basis basis = Basis::kGuessed;
};

// At the time of the clause that holds the mention. None where that is not known to within some
// years, or lies outside the life.
std::optional<AgeRange> age_at(const Analysis&, const EntityMention&);

}  // namespace thence::ide
