// Limits on the gap between two points: how far apart dates that recur can be, and how far a
// guessed length may be out before the guess is taken to be wrong.
#pragma once

#include "chronology/fact_graph.h"

namespace thence {

// A length or a step is seldom mistyped by more than this factor.
inline constexpr std::int64_t kWidestSlip = 3;

// The period, in seconds, at which a time without a year recurs. 0 for a time that has a year.
std::int64_t cycle_of(const FactGraph&, const Time*);

// Adds a guess that a length or a step lies between two points. It also passes if they are over
// kWidestSlip times nearer or farther apart, since then the guess is wrong, and not the text.
void add_unless_far(FactGraph&, PlacedPoint from, PlacedPoint to, Extent gap, Confidence);

// Bounds an open-ended gap between dates that recur. "After" between 5 May and 3 March cannot mean
// "any time later", or dates without a year would never be out of order. Had nearly a year passed,
// the writer would have named it.
Extent within_one_cycle(const FactGraph&, PlacedPoint from, PlacedPoint to, Extent gap);

}  // namespace thence
