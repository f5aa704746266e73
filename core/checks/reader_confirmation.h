// Has the reader confirm a finding about what a "then" points to. The reader is asked only about
// what the embedded models would report, and the finding is held back until it has answered.
#pragma once

#include <functional>
#include <optional>

#include "checks/check_context.h"

namespace thence::checks {

// The "then" as the reader resolves it, if `test` holds both without the reader and with it.
std::optional<Then> confirmed_by_reader(const CheckContext&, const Then&,
                                        const std::function<bool(const Then&)>& test);

}  // namespace thence::checks
