// Gives a "then" its class. The encoder's reading of the sentence is joined with a second opinion
// from the parse, the papers' features and the sentence before, and where they are unsure with the
// reader's. Keeps no state, so any thread may call it.
#pragma once

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/readings.h"

namespace thence {

// Without its antecedent. Without `answers`, the reader has no say.
Then classify_then(const Passage&, SentenceId, const Reading&, Answers*);

// The reader's probability that "than" belongs in the place of a "then" or "than". For a text that
// it cannot read, `otherwise`. None until it has answered.
std::optional<float> read_than_probability(const Passage&, Place, Answers&, float otherwise);

// The embedded models' score for each class, before softmax.
ThenShares class_scores(const Passage&, Place then, const Reading&);

// What the second opinion sees.
Choice class_choice(const Passage&, Place then);

}  // namespace thence
