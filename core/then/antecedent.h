// Finds what an anaphoric "then" points to. A ranker weighs the nearby times and events, and
// "none". Keeps no state, so any thread may call it.
#pragma once

#include "then/antecedent_choice.h"

namespace thence {

// Sets `antecedent` and `rival`. An event has no value yet: that needs its reference time.
void find_antecedent(const Passage&, const Story&, Then&);

}  // namespace thence
