// Finds what an anaphor points to. A ranker and the reader weigh the nearby times and events, and
// "none". Keeps no state, so any thread may call it.
#pragma once

#include "then/antecedent_choice.h"

namespace thence {

// Sets `antecedent` and `rival`. An event has no value yet: that needs its reference time. Without
// `answers`, the reader has no say.
void find_antecedent(const Passage&, const Story&, Anaphor&, Answers*);

// The ranker's score for each candidate, before softmax.
std::vector<float> antecedent_scores(const Choice&);

}  // namespace thence
