// Gives a "then" its class. The encoder's reading of the sentence is joined with a second opinion
// from the parse, the papers' features and the sentence before. Keeps no state, so any thread may
// call it.
#pragma once

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/readings.h"

namespace thence {

// Without its antecedent.
Then classify_then(const Passage&, SentenceId, const Reading&);

// What the second opinion sees.
Choice class_choice(const Passage&, Place then);

}  // namespace thence
