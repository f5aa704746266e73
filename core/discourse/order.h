// Orders a document's events. Links are accepted strongest first, and one that would close a cycle
// is dropped. Keeps no state, so any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// Every known pair at most one sentence and kEventReach events apart, and for each dated event
// those that come next on the calendar. Sorted by `from`, then `to`.
std::vector<Link> order_events(const Passage&, std::span<const Event>, Method);

// The links from earlier events to this one, computed from a window of events around it.
std::vector<Link> links_to(const Passage&, std::span<const Event>, EventId, Method);

}  // namespace thence
