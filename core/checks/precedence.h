// Whether two dates contradict an order that they are given, and how the writer is told so.
// A direction is 1 if `time` should be after `other`, and -1 if before.
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

// The words that give an order.
struct OrderCue {
  SentenceId sentence = 0;
  TokenRange tokens;
};

bool conflicts(const Draft&, TimeId time, TimeId other, int direction);

void report_order(const Draft&, const OrderCue&, TimeId time, TimeId other, int direction,
                  Findings&);

}  // namespace thence::checks
