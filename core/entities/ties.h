// Finds the mentions of one sentence that its grammar makes one: "his son John", "Reed was a
// chemist", "Clemens, known as Mark Twain".
#pragma once

#include "entities/traits.h"

namespace thence {

// Of the mention that holds this token.
std::optional<MentionIndex> index_of_mention(std::span<const Mention>, TokenId);

// Sets `same_as` and `description`. A description points to a name, since that says more.
void tie_mentions(const Parse&, std::span<const Mention>, std::span<MentionTraits>);

}  // namespace thence
