// The helpers with which rules build their meanings. Each propagates a meaning of form kNothing, so
// a rule needs no branch for the case where a part does not apply.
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
// An offset of one unit from the origin, or of zero for kSame: "last year", "that day".
Meaning step(Origin, Direction, Grain);
// A duration counted from the origin: "three days ago".
Meaning offset(Origin, Direction, Meaning length);
// An unknown day, week or year of the story: "the third day".
Meaning sometime(Grain);
// A clock time that is written as the whole match.
Meaning clock(const RuleMatch&, int hour, int minute, bool am_pm_unknown);

// The meaning if the condition holds, and otherwise kNothing. It is a macro so that the meaning is
// not built when the condition fails, since that could overflow or read a missing field.
#define ONLY_IF(condition, ...) ((condition) ? Meaning(__VA_ARGS__) : Meaning())

Meaning with(Doubt, Meaning);
Meaning with(Modifier, Meaning);
Meaning sure(Meaning);
// Gives the meaning the direction and origin of a word such as "last".
Meaning directed(const Meaning& which, Meaning);
// Joins the fields of both, at the finer grain: "5 March" and "2024".
Meaning merged(Meaning, const Meaning& more);
// `part` within `whole`: "Friday" and "next week".
Meaning within(Meaning part, const Meaning& whole);
// Copies in the spans of any written fields that the meaning lacks.
Meaning also_written(Meaning, const WrittenFields&);

// The meaning of one element, unchanged.
template <int kElement>
Meaning element(const RuleMatch& m) {
  return m[kElement];
}

inline Grain grain_of(const Meaning& meaning) { return meaning.fields.grain; }
// The number as an int. It is capped, since a larger one is not part of a date and would overflow
// in date arithmetic.
inline int whole_number(const Meaning& meaning) {
  return static_cast<int>(std::min(meaning.number, 1e6));
}
inline bool is_day(const Meaning& meaning) {
  return meaning.is_placed() && grain_of(meaning) == Grain::kDay;
}
inline bool is_singular(const RuleMatch& m, int unit_at) {
  return !m.word(unit_at).ends_with('s') && m.word(unit_at) != "millennia";
}
// Whether the meaning is a whole number within these bounds.
bool is_between(const Meaning&, int least, int most);
// The position of a word in a list, counting from 1, or 0.
int position_in(std::string_view word, std::initializer_list<std::string_view>);
bool precedes_noun(const RuleMatch&);
// The tense of the match's clause. "May" and "would" count as the future.
Tense tense_at(const RuleMatch&);
// Whether the word before the match usually introduces a date: "on", "dated", "until".
bool follows_date_cue(const RuleMatch&);
// Whether it usually introduces a time of day: "at", "by about".
bool follows_clock_cue(const RuleMatch&);

}  // namespace thence::grammar
