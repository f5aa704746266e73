// The part of `zone-mismatch` for a zone that is explained by its full name, or by an offset with
// no clock time beside it: "All times are Pacific Time (UTC-5)".
#pragma once

#include "checks/check_context.h"
#include "checks/check_findings.h"

namespace thence::checks {

void check_lone_offsets(const CheckContext&, SentenceId, Findings&);

}  // namespace thence::checks
