// Tracks spouses and parents that the text implies without the word: after "Tom married Ann", "her
// husband" is Tom. All these matches are guesses.
#pragma once

#include <optional>

#include "entities/referents.h"

namespace thence {

void index_spouses(Referents&, EntityId, EntityId);

// Records the last man and the last woman as spouses, for "They were married."
void index_last_couple(Referents&);

// Records the relation in a resolved description: "his wife", "their daughter".
void index_relative(Referents&, EntityId, const MentionTraits&,
                    const std::optional<Join>& possessor);

// "Her husband", "the bride", "the widow", "her father".
std::optional<EntityMatch> match_relative(const Referents&, const MentionTraits&,
                                          const std::optional<Join>& possessor);

}  // namespace thence
