#include "discourse/event.h"

#include <array>

#include "base/words.h"

namespace thence {

std::string_view name(Anchor anchor) {
  constexpr std::array kNames{"at", "before", "after", "none"};
  return kNames[static_cast<std::size_t>(anchor)];
}

std::string_view name(Move move) {
  constexpr std::array kNames{"keep", "revert", "shift"};
  return kNames[static_cast<std::size_t>(move)];
}

std::string_view name(Order order) {
  constexpr std::array kNames{"before", "after", "equal"};
  return kNames[static_cast<std::size_t>(order)];
}

Anchor anchor_of_preposition(std::string_view preposition) {
  if (is_one_of(preposition, {"before", "by", "until", "till", "prior", "ahead", "through"})) {
    return Anchor::kBefore;
  }
  return is_one_of(preposition, {"after", "since", "following", "beyond"}) ? Anchor::kAfter
                                                                           : Anchor::kAt;
}

std::optional<EventId> find_event(std::span<const Event> events, Place place) {
  const auto found = std::ranges::lower_bound(events, place, {}, &Event::place);
  if (found == events.end() || found->place != place) return std::nullopt;
  return static_cast<EventId>(found - events.begin());
}

std::optional<EventId> find_clause_event(std::span<const Event> events, const Parse& parse,
                                         Place place) {
  const std::optional<ClauseId> clause = parse.words[place.token].clause;
  return clause ? find_event(events, {place.sentence, parse.clauses[*clause].verb}) : std::nullopt;
}

}  // namespace thence
