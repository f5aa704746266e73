// Tracks the reference time through a document. For each clause a ranker scores the nearby times
// and the document's date, and an anchor against each. It sees how likely each was for the clauses
// before, so the story keeps its time until something moves it.
#pragma once

#include <span>

#include "discourse/event.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

// Sets the reference time, anchor and basis of each clause.
void track_references(const Passage&, std::span<Event>);

// "Since then" dates its clause just as "since 1974" would, and a sequential "then" keeps its
// clause in the episode of the event that it follows.
void date_by_then(const Passage&, const Then&, std::span<Event>);

}  // namespace thence
