// What the words around an expression say about it.
#pragma once

#include "timex/placing.h"
#include "timex/time_expression.h"

namespace thence::grammar {

// The side of the time of writing that the tense and the preposition point to.
Side side_by_grammar(const Parse&, const TimeExpression&);

// Whether it only describes something, as in "the 1954 treaty" or in brackets, so that the story
// does not move to it.
bool is_aside(const Parse&, const TimeExpression&);

bool has_future_tense(const Parse&, const TimeExpression&);

// Whether it is a "today" that names the present age and no one day.
bool means_nowadays(const Parse&, const TimeExpression&, bool narrative);

// Whether a verb in the simple present says what holds every year: "the feast is on 3 May".
bool is_timeless(const Parse&, const TimeExpression&);

// Whether it dates a relative clause or a past perfect, which the story passes by.
bool is_background(const Parse&, const TimeExpression&);

}  // namespace thence::grammar
