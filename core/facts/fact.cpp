#include "facts/fact.h"

#include <algorithm>

namespace thence {

const Mention* SentenceFacts::mention_at(TokenId token) const {
  const auto found = std::ranges::upper_bound(mentions, token, {},
                                              [](const Mention& each) { return each.tokens.end; });
  return found != mentions.end() && found->tokens.contains(token) ? &*found : nullptr;
}

std::optional<OccurrenceId> SentenceFacts::occurrence_at(TokenId token) const {
  const auto found = std::ranges::lower_bound(occurrences, token, {}, &Occurrence::head);
  if (found == occurrences.end() || found->head != token) return std::nullopt;
  return static_cast<OccurrenceId>(found - occurrences.begin());
}

}  // namespace thence
