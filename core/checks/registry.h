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
extern const Check kReversedRange;
extern const Check kDurationMismatch;
extern const Check kOffsetMismatch;
extern const Check kAgeMismatch;
extern const Check kTenseMismatch;
extern const Check kOrderConflict;
extern const Check kZoneMismatch;
extern const Check kDateTypo;
extern const Check kDateConflict;
extern const Check kOutOfSequence;
extern const Check kDateStyle;
extern const Check kAmbiguousDate;
extern const Check kRelativeTime;

}  // namespace thence::checks
