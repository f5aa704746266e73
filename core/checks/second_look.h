// Has the reader confirm a finding about what a "then" points to. The reader is asked only about
// what the embedded models would report, and the finding is held back until it has answered.
#pragma once

#include <functional>
#include <optional>

#include "checks/draft.h"

namespace thence::checks {

// The "then" as the reader resolves it, if `test` holds both without the reader and with it.
std::optional<Then> passing_both_looks(const Draft&, const Then&,
                                       const std::function<bool(const Then&)>& test);

}  // namespace thence::checks
