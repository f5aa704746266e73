// Finds the antecedent of an anaphor. A ranker and the reader model score the nearby times and
// events, and "none". Keeps no state, so any thread may call it.
#pragma once

#include "then/antecedent_choice.h"

namespace thence {

// Sets `antecedent` and `rival`. An event gets no value here, since that needs its reference time.
// With null `answers`, the reader model is not used.
void find_antecedent(const Passage&, const ReferenceLookup&, Anaphor&, Answers*);

// The ranker's score for each candidate, before softmax.
std::vector<float> antecedent_scores(const Choice&);

}  // namespace thence
