// The part of `offset-mismatch` that compares a deadline with the rule that sets it.
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/records/records.h"

namespace thence::checks {

void survey_deadlines(const Draft&, const Records&, Findings&);

}  // namespace thence::checks
