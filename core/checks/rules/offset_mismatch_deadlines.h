// The part of `offset-mismatch` that compares a deadline with the rule that sets it.
#pragma once

#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/records/records.h"

namespace thence::checks {

void check_deadlines(const CheckContext&, const Records&, Findings&);

}  // namespace thence::checks
