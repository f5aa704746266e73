// Small tests, each of which may say how two events are ordered. `a` is told before `b`.
#pragma once

#include <optional>
#include <string_view>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// Where an event stands, as ordering compares it.
struct Footing {
  std::string_view reference;
  Anchor anchor = Anchor::kNone;
  Interval start;  // Where its start lies.
};

Footing footing_of(const Passage&, const Event&);

// By their anchors and the calendar order of their reference times.
std::optional<Order> order_by_anchors(const Footing& a, const Footing& b);

// "Left after the bell rang", "before the crash".
std::optional<Order> order_by_connective(const Passage&, const Event& a, const Event& b);

}  // namespace thence
