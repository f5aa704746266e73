// Finds the time expressions of one sentence. They are not yet evaluated: "two days later" keeps
// its meaning until the time that it counts from is known. Keeps no state, so any thread may call
// it.
#pragma once

#include <vector>

#include "syntax/parse.h"
#include "timex/meaning.h"

namespace thence {

struct TimeExpression {
  Span span;          // In the sentence's text, without a preposition.
  TokenRange tokens;  // Those that the span touches.
  // For a duration or an offset: its `period`, `direction` and `modifier`.
  Meaning meaning;
  // How it is joined to the previous expression. Linked expressions share fields that only one of
  // them writes.
  enum class Link : std::uint8_t {
    kNone,
    kRange,  // "3–5 May", "from 1990 to 1995", "between May and June".
    kList,   // "3 and 5 May", "the 5th or 6th century".
  } link = Link::kNone;
};

// In reading order, none overlapping. Impossible dates, such as 31 April, are included.
std::vector<TimeExpression> find_times(const Parse&);

}  // namespace thence
