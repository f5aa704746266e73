// Small tests, each of which may say how two events are ordered. `a` is told before `b`.
#pragma once

#include <optional>
#include <span>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// Where the event's start lies, by its anchor and reference time.
Interval start_bounds(const Event&);

// By their anchors and the calendar order of their reference times.
std::optional<Order> order_by_anchors(const Event& a, const Event& b);

// "Left after the bell rang", "before the crash".
std::optional<Order> order_by_connective(const Passage&, const Event& a, const Event& b);

}  // namespace thence
