// Gives a "then" its class. By default the encoder's reading of the sentence is joined with a
// second opinion from the parse, the papers' features and the sentence before. The papers' method
// asks the five nearest stored examples. Keeps no state, so any thread may call it.
#pragma once

#include "base/method.h"
#include "learn/ranker.h"
#include "then/passage.h"
#include "then/readings.h"

namespace thence {

// Without its antecedent.
Then classify_then(const Passage&, SentenceId, const Reading&, Method);

// What the second opinion sees.
Choice class_choice(const Passage&, Place then);

}  // namespace thence
