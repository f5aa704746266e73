#include "discourse/sieves.h"

#include "base/words.h"
#include "discourse/order_window.h"

namespace thence {
namespace {

// The order of `dependent` relative to `host`, if a connective attaches it to that.
std::optional<Order> dependent_against(const Parse& parse, const Event& dependent,
                                       const Event& host) {
  const TokenId token = dependent.clause ? dependent.clause->predicate : dependent.place.token;
  const Word& word = parse.words[token];
  // "Did not leave until she came" puts the leaving last.
  if (!host.clause || host.clause->negated || word.head != host.clause->predicate)
    return std::nullopt;
  std::string_view connective;
  if (word.relation == Relation::kAdvcl && dependent.clause && dependent.clause->marker) {
    connective = parse.folded(*dependent.clause->marker);
  } else if (word.relation == Relation::kObl) {
    connective = preposition_of(parse, token);
  }
  if (is_one_of(connective, {"after", "once", "following"})) return Order::kBefore;
  if (is_one_of(connective, {"before", "until", "till"})) return Order::kAfter;
  return std::nullopt;
}

}  // namespace

EventPosition position_of(const Passage& passage, const Event& event) {
  EventPosition position{passage.value_of(event.reference_time), event.anchor, kAnyTime};
  const std::optional<CalendarTime>& calendar = passage.calendar_of(event.reference_time);
  const auto time = calendar ? interval_of(*calendar) : std::nullopt;
  if (!time || event.anchor == Anchor::kNone) return position;
  // "By 1990" and "since 1990" both include that year.
  if (event.anchor != Anchor::kBefore) position.start.start = time->start;
  if (event.anchor != Anchor::kAfter) position.start.end = time->end;
  return position;
}

std::optional<Order> order_by_anchors(const EventPosition& a, const EventPosition& b) {
  if (a.anchor == Anchor::kNone || b.anchor == Anchor::kNone) return std::nullopt;
  if (a.reference == b.reference) {
    if (a.anchor == b.anchor) return std::nullopt;
    return a.anchor == Anchor::kBefore || b.anchor == Anchor::kAfter ? Order::kBefore
                                                                     : Order::kAfter;
  }
  if (a.start.before(b.start)) return Order::kBefore;
  if (b.start.before(a.start)) return Order::kAfter;
  return std::nullopt;
}

std::optional<Order> order_by_connective(const Passage& passage, const Event& a, const Event& b) {
  if (a.place.sentence != b.place.sentence) return std::nullopt;
  const Parse& parse = passage.parse(a.place.sentence);
  if (const std::optional<Order> order = dependent_against(parse, a, b)) return order;
  const std::optional<Order> converse = dependent_against(parse, b, a);
  if (!converse) return std::nullopt;
  return converse == Order::kBefore ? Order::kAfter : Order::kBefore;
}

}  // namespace thence
