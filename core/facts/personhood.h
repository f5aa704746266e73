// Classifies a name or a noun as a thing, a man or a woman, from its words and the encoder's
// vectors for its sentence.
#pragma once

#include "facts/mention.h"
#include "learn/ranker.h"

namespace thence {

// The classifier's input.
Choice personhood_choice(const Parse&, const Mention&, const Matrix& vectors);

// Sets `person` and `female` of a name or a description.
void judge_personhood(const Parse&, const Matrix& vectors, Mention&);

}  // namespace thence
