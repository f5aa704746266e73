// Every check. Each is defined in the file of its name, and listed in check.cpp.
#pragma once

#include "checks/check.h"

namespace thence {

extern const Check kThenThan;
extern const Check kThanThen;

}  // namespace thence
