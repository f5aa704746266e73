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
  // A point may be dated through another point. The fact that equates the two comes after the
  // other's date, so one backward scan finds both.
  std::optional<Point> through;
  std::optional<std::uint32_t> indirect;
  for (const Fact& fact : facts | std::views::reverse) {
    if (fact.kind != Fact::Kind::kDate || fact.gap != kSameMoment) continue;
    const bool is_time = fact.from.kind == Point::Kind::kTime;
    if (fact.to == point && is_time) return fact.from.index;
    if (fact.to != point && fact.to != through) continue;
    if (is_time) {
      indirect = indirect.value_or(fact.from.index);
    } else if (!indirect) {
      through = fact.from;
    }
  }
  return indirect;
}

}  // namespace thence
