// The few operations from which rules build their meanings. Each passes on a meaning of form
// kNothing, so a rule that does not apply needs no branch.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "base/words.h"
#include "timex/rule.h"

namespace thence::grammar {

using Form = Meaning::Form;
using Direction = Meaning::Direction;
using Doubt = Meaning::Doubt;
using Modifier = TimeModifier;

Meaning number(double);
Meaning fields(const CalendarTime&);
Meaning duration(std::optional<double> amount, Grain unit);
// "now", "recently", "soon".
Meaning vague(Form);
// One unit, or none, from the origin: "last year", "that day".
Meaning step(Origin, Direction, Grain);
// A duration counted from the origin: "three days ago".
Meaning offset(Origin, Direction, Meaning length);
// Some day, week or year of the story: "the third day".
Meaning sometime(Grain);
// The whole match, as a reading of the clock.
Meaning clock(const Match&, int hour, int minute, bool half_day_open);

// A macro, so that the meaning is not built where the condition fails: it may then overflow, or
// read a field that is missing.
#define ONLY_IF(condition, ...) ((condition) ? Meaning(__VA_ARGS__) : Meaning())

Meaning with(Doubt, Meaning);
Meaning with(Modifier, Meaning);
Meaning sure(Meaning);
// Takes the direction and origin of a word such as "last".
Meaning directed(const Meaning& which, Meaning);
// Joins the fields of both, at the finer grain: "5 March" and "2024".
Meaning merged(Meaning, const Meaning& more);
// `part` within `whole`: "Friday" and "next week".
Meaning within(Meaning part, const Meaning& whole);
// Takes the places at which the other's fields are written.
Meaning also_written(Meaning, const WrittenFields&);

// The meaning of one element, unchanged.
template <int kElement>
Meaning element(const Match& m) {
  return m[kElement];
}

inline Grain grain_of(const Meaning& meaning) { return meaning.fields.grain; }
// A larger number than this is no field of a date, and would overflow in the sums of one.
inline int whole_number(const Meaning& meaning) {
  return static_cast<int>(std::min(meaning.number, 1e6));
}
inline bool is_day(const Meaning& meaning) {
  return meaning.is_placed() && grain_of(meaning) == Grain::kDay;
}
inline bool is_singular(const Match& m, int unit_at) {
  return !m.word(unit_at).ends_with('s') && m.word(unit_at) != "millennia";
}
// A whole number within these bounds.
bool is_between(const Meaning&, int least, int most);
// The position of a word in a list, counting from 1, or 0.
int position_in(std::string_view word, std::initializer_list<std::string_view>);
bool precedes_noun(const Match&);
// Of the match's clause, where "may" and "would" count as the future.
Tense tense_at(const Match&);
// The word before the match usually brings a date: "on", "dated", "until".
bool follows_date_cue(const Match&);
// Or a time of day: "at", "by about".
bool follows_clock_cue(const Match&);

}  // namespace thence::grammar
