// Finds the known entity that a description stands for: "his father", "the museum", "the firm".
#pragma once

#include "entities/referents.h"

namespace thence {

// `possessor` is the join of the mention's possessor, where that is known.
std::optional<Match> match_description(const Referents&, const MentionTraits&,
                                       const std::optional<Join>& possessor);

// Lets later descriptions find the entity by this mention's noun.
void file_description(Referents&, EntityId, const MentionTraits&,
                      const std::optional<Join>& possessor);

// After "the daughter of Tom Ellis", lets "her father" find him. `child` is whom `mention`
// describes.
void file_parent(Referents&, EntityId child, const MentionTraits& mention, EntityId parent);

// "Dad" is the narrator's father.
std::optional<Match> match_narrators_kin(const Referents&, const MentionTraits&);

}  // namespace thence
