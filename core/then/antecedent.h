// Finds what an anaphoric "then" points to. By default a ranker weighs the nearby times and events,
// and "none". The papers' resolver takes the nearest time expression. Keeps no state, so any thread
// may call it.
#pragma once

#include "base/method.h"
#include "then/antecedent_choice.h"

namespace thence {

// Sets `antecedent` and `rival`. An event has no value yet: that needs its reference time.
void find_antecedent(const Passage&, const Story&, Then&, Method);

}  // namespace thence
