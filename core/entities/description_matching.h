// Finds the known entity that a description stands for: "his father", "the museum", "the firm".
#pragma once

#include "entities/referents.h"

namespace thence {

// `possessor` is the entity of the mention's possessor, if that is known.
std::optional<EntityMatch> match_description(const Referents&, const MentionTraits&,
                                             const std::optional<Join>& possessor);

// Indexes the entity under this mention's noun, so that later descriptions can find it.
void index_description(Referents&, EntityId, const MentionTraits&,
                       const std::optional<Join>& possessor);

// Indexes a parent, so that after "the daughter of Tom Ellis", "her father" finds him. `child` is
// the entity that `mention` describes.
void index_parent(Referents&, EntityId child, const MentionTraits& mention, EntityId parent);

// Resolves a word of kinship that is used as a name: "Dad" is the narrator's father.
std::optional<EntityMatch> match_narrators_kin(const Referents&, const MentionTraits&);

}  // namespace thence
