// Sieves: small rules, each of which may give the order of two events. `a` comes before `b` in the
// text.
#pragma once

#include <optional>
#include <string_view>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// An event's reference time and anchor, in the form that ordering compares.
struct EventPosition {
  std::string_view reference;
  Anchor anchor = Anchor::kNone;
  Interval start;  // The bounds on its start.
};

EventPosition position_of(const Passage&, const Event&);

// By their anchors and the calendar order of their reference times.
std::optional<Order> order_by_anchors(const EventPosition& a, const EventPosition& b);

// "Left after the bell rang", "before the crash".
std::optional<Order> order_by_connective(const Passage&, const Event& a, const Event& b);

}  // namespace thence
