// A check that the settings turn on, with the severity that they give it.
#pragma once

#include <span>

#include "checks/check.h"

namespace thence::checks {

struct EnabledCheck {
  const Check* check = nullptr;
  Severity severity = Severity::kWarning;
};

// In the order of `all_checks`.
using EnabledChecks = std::span<const EnabledCheck>;

}  // namespace thence::checks
