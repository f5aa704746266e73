// Reads tense, aspect and voice from a clause's auxiliaries and the form of its verb.
#pragma once

#include "syntax/parse.h"

namespace thence {

// The clause's parent must have been read already, for "has come and gone".
void read_verb_group(const Parse&, Clause&);

}  // namespace thence
