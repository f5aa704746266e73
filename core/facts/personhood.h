// Judges whether a name or a noun stands for one person, and of which sex, from its words and the
// encoder's reading of its sentence.
#pragma once

#include "facts/mention.h"
#include "learn/ranker.h"

namespace thence {

// What the classifier sees. Its classes are a thing, a man and a woman.
Choice personhood_choice(const Parse&, const Mention&, const Matrix& vectors);

// Sets `person` and `female` of a name or a description.
void judge_personhood(const Parse&, const Matrix& vectors, Mention&);

}  // namespace thence
