// Who is whose husband, wife or parent, where the text has shown it without using the word. All
// these matches are guesses.
#pragma once

#include <optional>

#include "entities/referents.h"

namespace thence {

void file_spouses(Referents&, EntityId, EntityId);

// "They were married" is said of the last man and the last woman.
void file_last_couple(Referents&);

// Learns from a description that has been joined: "his wife", "their daughter".
void file_relative(Referents&, EntityId, const MentionTraits&,
                   const std::optional<Join>& possessor);

// "Her husband", "the bride", "the widow", "her father".
std::optional<Match> match_relative(const Referents&, const MentionTraits&,
                                    const std::optional<Join>& possessor);

}  // namespace thence
