// The part of order-conflict that needs no word such as "after": the events themselves can happen
// in only one order, or only once.
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

// "The hall was built in 1890 and demolished in 1860."
void check_stages(const Draft&, SentenceId, Findings&);

// One birth with two dates, and a deed dated outside its doer's life.
void check_lives(const Draft&, SentenceId, Findings&);

}  // namespace thence::checks
