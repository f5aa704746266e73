// Reads the syntactic context of a time expression, such as tense and prepositions, for cues to its
// value.
#pragma once

#include "timex/completion.h"
#include "timex/time_expression.h"

namespace thence::grammar {

// Whether the tense and the preposition put the time before or after the time of writing.
ExpectedSide side_by_grammar(const Parse&, const TimeExpression&);

// Whether the time only describes something, as in "the 1954 treaty" or in brackets, and so does
// not move the story's reference time.
bool is_aside(const Parse&, const TimeExpression&);

bool has_future_tense(const Parse&, const TimeExpression&);

// Whether this is a "today" that means "nowadays", as in "today's world", and not a particular day.
bool means_nowadays(const Parse&, const TimeExpression&, bool narrative);

// Whether a verb in the simple present says what holds every year: "the feast is on 3 May".
bool recurs_yearly(const Parse&, const TimeExpression&);

// Whether the time is in a relative clause or a past perfect. Such background does not move the
// story's reference time.
bool is_background(const Parse&, const TimeExpression&);

}  // namespace thence::grammar
