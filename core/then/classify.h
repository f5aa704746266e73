// Classifies a "then". The encoder's scores are combined with those of a ranker over the parse, the
// papers' features and the previous sentence. Where the two are unsure, the reader model is asked
// too. Keeps no state, so any thread may call it.
#pragma once

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/readings.h"

namespace thence {

// Does not find the antecedent. With null `answers`, the reader model is not used.
Then classify_then(const Passage&, SentenceId, const ThenReading&, Answers*);

// The reader model's probability that "than" belongs in the place of a "then" or "than". None until
// it has answered, and `otherwise` for a text that it cannot read.
std::optional<float> read_than_probability(const Passage&, Place, Answers&, float otherwise);

// The embedded models' score for each class, before softmax.
ThenShares class_scores(const Passage&, Place then, const ThenReading&);

// The ranker's input.
Choice class_choice(const Passage&, Place then);

}  // namespace thence
