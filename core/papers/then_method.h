// The class and antecedent of a "then" after Puşcaşu and Mitkov (2006): the five nearest stored
// examples vote on the class, and the antecedent is the nearest time expression. Their features are
// in then/paper_features.h, because the default classifier reads them too.
#pragma once

#include "then/passage.h"
#include "then/then.h"

namespace thence {

Then read_then_by_the_paper(const Passage&, Place);

}  // namespace thence
