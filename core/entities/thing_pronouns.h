// Finds the thing that "it" or "its" stands for. The labelled texts mark only people, so these are
// rules.
#pragma once

#include "entities/referents.h"

namespace thence {

std::optional<Match> match_it(const Referents&, const MentionTraits&);

}  // namespace thence
