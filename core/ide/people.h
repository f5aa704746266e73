// Finds who a name, a pronoun or a description refers to, and how old they are at that point of the
// text. A thing counts too if the text gives its founding.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/analysis.h"
#include "ide/lookup.h"
#include "ide/placement.h"

namespace thence::ide {

struct EntityMention {
  Range range;
  Place head;
  Join join;
};

// The mention under the cursor or just before it, if something more is known of its entity: a date,
// or another mention. A "then" or a time at the same place takes priority.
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

// The ages that someone with this birth may have at some moment from `first` to `last`. Nothing if
// they span more than some years, or do not reach the first birthday.
std::optional<AgeRange> possible_ages(const Placement& birth, Moment first, Moment last, Basis);

// The age at the time of the mention's clause. Nothing if it is not known to within some years, or
// if that time lies outside the person's life.
std::optional<AgeRange> age_at(const Analysis&, const EntityMention&);

}  // namespace thence::ide
