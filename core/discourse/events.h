// Lists a document's events and places each in time. Keeps no state, so any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/antecedent_choice.h"

namespace thence {

// The events have their clauses and own times, but no reference times yet.
std::vector<Event> list_events(const Passage&, SentenceRange);

// Looks up the events' tracked times. Both arguments must outlive the result.
ReferenceLookup reference_lookup(const Passage&, std::span<const Event>);

// Sets the reference times and anchors of one sentence's events, which must have been tracked, and
// the antecedents of its anaphors. These are done together because each needs the other: the
// reference time helps to resolve "then", and "then" dates its clause. `events` are the whole
// document's, placed up to this sentence.
void place_events(const Passage&, SentenceId, std::span<Then>, std::span<Anaphor> cousins,
                  std::span<Event> events, Method, Answers*);

// Sets each clause's `move`: whether its reference time is the last one, an earlier one or a new
// one.
void derive_moves(const Passage&, std::span<Event>);

}  // namespace thence
