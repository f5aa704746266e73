// Finds the thing that "it" or "its" refers to. It uses rules and no model, because the training
// texts label only people.
#pragma once

#include "entities/referents.h"

namespace thence {

std::optional<EntityMatch> match_it(const Referents&, const MentionTraits&);

}  // namespace thence
