// Lists a document's events and places each in time. Keeps no state, so any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/antecedent_choice.h"

namespace thence {

// With their clauses and own times, but no reference times yet.
std::vector<Event> list_events(const Passage&);

// Gives each event its reference time, move and anchor, and each anaphoric "then" its antecedent.
// The two go together: where the story stands says what "then" means, and "then" dates its clause.
void place_events(const Passage&, std::span<Then>, std::span<Event>, Method);

// Reads the events, whose reference times are set. Both arguments must outlive it.
Story story_of(const Passage&, std::span<const Event>);

// Makes the document's date, or a time of the text, the event's reference time.
void set_reference(const Passage&, std::optional<TimeId>, Event&);

// An event's place is more than a guess only where its own time and preposition say the same.
Basis basis_of(const Passage&, const Event&);

}  // namespace thence
