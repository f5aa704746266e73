// The order of a whole document's events after Mani, Schiffman and Zhang (2003): the anchors and
// the calendar order any two events, however far apart they are told.
#pragma once

#include <span>
#include <vector>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

// Every such pair, in a document of up to 500 events. A longer one would have too many, so there an
// event is linked to those told next, and to its neighbours on the calendar wherever they are told.
// Sorted by `from`, then `to`.
std::vector<Link> link_by_the_paper(const Passage&, std::span<const Event>);

}  // namespace thence
