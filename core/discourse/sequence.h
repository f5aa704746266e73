// Finds the event that a sequential "then" puts its clause after.
#pragma once

#include <span>

#include "discourse/event.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

// Links reach no farther than this many events, so that ordering stays linear.
inline constexpr EventId kEventReach = 16;

// Sets `follows` on the event of the clause, if there is one to follow.
void join_to_preceding_event(const Passage&, const Then&, std::span<Event>);

}  // namespace thence
