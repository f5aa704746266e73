// Finds the time expressions of one sentence. They are not yet evaluated: "two days later" keeps
// its meaning until the time that it counts from is known. Keeps no state, so any thread may call
// it.
#pragma once

#include <vector>

#include "syntax/parse.h"

namespace thence {

struct TimeExpression {
  Span span;          // In the sentence's text, without a preposition.
  TokenRange tokens;  // Those that the span touches.
};

// In reading order, none overlapping.
std::vector<TimeExpression> find_times(const Parse&);

}  // namespace thence
