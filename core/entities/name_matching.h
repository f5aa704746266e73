// Finds the known entity that a name stands for, and keeps namesakes apart.
#pragma once

#include "entities/referents.h"

namespace thence {

// `relative` is an entity to exclude: the father, for "his son Tom Reed".
std::optional<EntityMatch> match_name(const Referents&, const MentionTraits&,
                                      std::optional<EntityId> relative);

}  // namespace thence
