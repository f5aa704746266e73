// The part of `zone-mismatch` for a zone that is explained by its full name, or by an offset with
// no clock time beside it: "All times are Pacific Time (UTC-5)".
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

void check_lone_offsets(const Draft&, SentenceId, Findings&);

}  // namespace thence::checks
