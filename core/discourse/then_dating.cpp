#include "discourse/then_dating.h"

namespace thence {
namespace {

// Whether no other time of the text lies near enough to be meant.
bool is_only_candidate(const Passage& passage, const Then& then) {
  const Time& meant = passage.times()[*then.antecedent->time];
  const TimeId first = passage.first_time(std::min(meant.sentence, then.place.sentence));
  const auto near =
      passage.times().subspan(first, passage.first_time(then.place.sentence + 1) - first);
  return meant.sentence + 1 >= then.place.sentence && std::ranges::all_of(near, [&](const Time& t) {
           return !t.calendar || t.value == meant.value;
         });
}

void date_by_antecedent(const Passage& passage, const Then& then, Event& event) {
  const Parse& parse = passage.parse(then.place.sentence);
  const std::optional<TimeId> time = then.antecedent->time;
  if (!time || !passage.times()[*time].calendar ||
      parse.words[then.place.token].head != event.clause->predicate) {
    return;
  }
  event.reference_time = time;
  event.anchor = anchor_of_preposition(parse.folded(then.place.token - 1));
  constexpr float kSure = 0.9F;
  const bool derived = then.confidence() >= kSure && is_only_candidate(passage, then);
  event.basis = weaker(passage.times()[*time].basis, derived ? Basis::kDerived : Basis::kGuessed);
}

void date_by_sequence(const Passage& passage, const Event& earlier, Event& event) {
  const bool dated_here = event.reference_time &&
                          passage.times()[*event.reference_time].sentence == event.place.sentence;
  if (dated_here || !earlier.reference_time || event.anchor == Anchor::kNone) return;
  if (passage.value_of(event.reference_time) != passage.value_of(earlier.reference_time)) {
    event.reference_time = earlier.reference_time;
    event.anchor = earlier.anchor == Anchor::kBefore ? Anchor::kBefore : Anchor::kAfter;
  } else if (earlier.anchor == Anchor::kAfter) {
    event.anchor = Anchor::kAfter;
  }
}

}  // namespace

void date_by_then(const Passage& passage, const Then& then, std::span<Event> events) {
  const auto id = find_clause_event(events, passage.parse(then.place.sentence), then.place);
  if (!id || events[*id].own_time) return;
  Event& event = events[*id];
  if (then.antecedent) {
    date_by_antecedent(passage, then, event);
  } else if (event.follows) {
    date_by_sequence(passage, events[*event.follows], event);
  }
}

}  // namespace thence
