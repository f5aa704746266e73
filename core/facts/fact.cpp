#include "facts/fact.h"

#include <algorithm>
#include <ranges>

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

std::optional<std::uint32_t> SentenceFacts::date_of(Point point) const {
  for (const Fact& fact : facts | std::views::reverse) {
    if (fact.kind == Fact::Kind::kDate && fact.from.kind == Point::Kind::kTime &&
        fact.to == point && fact.gap == kSameMoment)
      return fact.from.index;
  }
  return std::nullopt;
}

}  // namespace thence
