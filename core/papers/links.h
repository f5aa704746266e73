// Orders a whole document's events after Mani, Schiffman and Zhang (2003). Anchors and calendar
// values can order any two events, however far apart they are in the text.
#pragma once

#include <span>
#include <vector>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// Links every pair that can be ordered, in a document of up to 500 events. A longer one has too
// many pairs, so each event is linked only to the next events in the text and to its neighbours on
// the calendar. Sorted by `from`, then `to`.
std::vector<Link> link_by_the_paper(const Passage&, std::span<const Event>);

}  // namespace thence
