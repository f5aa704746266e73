// Lists a document's events and places each in time. Keeps no state, so any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

// With their clauses and own times, but no reference times yet.
std::vector<Event> list_events(const Passage&);

// Gives each event its reference time, move and anchor, and each "then" that points to an event the
// value of that event.
void place_events(const Passage&, std::span<Then>, std::span<Event>, Method);

// Makes the document's date, or a time of the text, the event's reference time.
void set_reference(const Passage&, std::optional<TimeId>, Event&);

// An event's place is more than a guess only where its own time and preposition say the same.
Basis basis_of(const Passage&, const Event&);

}  // namespace thence
