// Dates the clause of a "then". "Since then" dates its clause just as "since 1974" would, and a
// sequential "then" gives its clause the reference time of the event that it follows.
#pragma once

#include <span>

#include "discourse/event.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

void date_by_then(const Passage&, const Then&, std::span<Event>);

}  // namespace thence
