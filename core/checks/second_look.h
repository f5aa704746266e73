// The reader's second look at a finding on what a "then" points to. It is asked only about what the
// embedded models would report, and the finding is held until it has answered.
#pragma once

#include <functional>
#include <optional>

#include "checks/draft.h"

namespace thence::checks {

// The "then" as the reader leaves it, if it passes the test both without the reader and with it.
std::optional<Then> passing_both_looks(const Draft&, const Then&,
                                       const std::function<bool(const Then&)>& test);

}  // namespace thence::checks
