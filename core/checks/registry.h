// Every check. Each is defined in the file of its name, and listed in check.cpp.
#pragma once

#include "checks/check.h"

namespace thence::checks {

extern const Check kThenThan;
extern const Check kThanThen;
extern const Check kDanglingThen;
extern const Check kAmbiguousThen;
extern const Check kInvalidDate;
extern const Check kWeekdayMismatch;
extern const Check kAmbiguousDate;
extern const Check kRelativeTime;

}  // namespace thence::checks
