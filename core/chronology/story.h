// What "later", "she was 45" and "it lasted a week" count from. The text seldom says, so each
// likely answer is a reading, and a warning needs all of them to fail.
#pragma once

#include "chronology/ledger.h"

namespace thence {

// A length or a step is seldom mistyped by more than this factor.
inline constexpr std::int64_t kWidestSlip = 3;

// The fact has the story at one end or both. Its statement is open.
void place_in_story(Ledger&, SentenceId, const Fact&, Confidence);

// A length whose ends are told elsewhere: "it lasted three weeks", "her twelve-year tenure".
void place_told_length(Ledger&, SentenceId, const Fact&, Confidence);

// Hours or days that are spent between two times that the story gives: "She left at nine and drove
// for two hours. At ten she was home."
void place_time_spent(Ledger&, SentenceId, const Fact&, Confidence);

// Adds a guess at what a length or a step lies between. If the two are several times nearer or
// farther apart, the guess is wrong and not the text.
void add_unless_far(Ledger&, PlacedPoint from, PlacedPoint to, Extent gap, Confidence);

// An order between two dates of which the later has no year cannot mean "any time afterwards", or
// nothing would ever be out of order. The writer would have named the year, had nearly one passed.
Extent within_one_cycle(const Ledger&, PlacedPoint from, PlacedPoint to, Extent gap);

}  // namespace thence
