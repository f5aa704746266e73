// Reads tense, aspect and voice from a clause's auxiliaries and the form of its verb.
#pragma once

#include "syntax/parse.h"

namespace thence {

// Call it for a clause's parent first: in "has come and gone", "gone" inherits the parent's tense.
void read_verb_group(const Parse&, Clause&);

}  // namespace thence
