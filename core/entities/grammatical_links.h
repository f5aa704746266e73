// Links the mentions of one sentence that its grammar equates: "his son John", "Reed was a
// chemist", "Clemens, known as Mark Twain".
#pragma once

#include "entities/traits.h"

namespace thence {

// The index of the mention that holds this token.
std::optional<MentionIndex> index_of_mention(std::span<const Mention>, TokenId);

// Sets `same_as` and `description`. A description points to a name, and not the reverse, since a
// name identifies its entity better.
void link_mentions(const Parse&, std::span<const Mention>, std::span<MentionTraits>);

}  // namespace thence
