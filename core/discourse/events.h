// Lists a document's events and places each in time. Keeps no state, so any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/antecedent_choice.h"

namespace thence {

// With their clauses and own times, but no reference times yet.
std::vector<Event> list_events(const Passage&, SentenceRange);

// Reads the events' tracked times. Both arguments must outlive it.
Story story_of(const Passage&, std::span<const Event>);

// Gives the events of one sentence, which are tracked, their reference times and anchors, and its
// anaphoric "then"s and their cousins their antecedents. The two go together: where the story
// stands says what "then" means, and "then" dates its clause. `events` are the document's, placed
// up to this sentence.
void place_events(const Passage&, SentenceId, std::span<Then>, std::span<Anaphor> cousins,
                  std::span<Event> events, Method, Answers*);

// Says of each clause whether its reference time is the last one, an earlier one or a new one.
void derive_moves(const Passage&, std::span<Event>);

}  // namespace thence
