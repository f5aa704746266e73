// Rules for days that are counted from another day in the same phrase: "a week on Saturday", "two
// Fridays ago", "the Tuesday after Easter".
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning moved(const Meaning& day, Direction direction, const Meaning& length) {
  Meaning meaning = within(offset(Origin::kNone, direction, length), day);
  meaning.fields.grain = Grain::kDay;
  meaning.written = {};
  // Do not absorb a written date: the checks need it as an expression of its own.
  return ONLY_IF(is_day(day) && !day.written.day && length.period.amount && !length.amount_up_to &&
                     length.period.unit >= Grain::kDay,
                 meaning);
}

Meaning week_after(const Meaning& day) {
  return moved(day, Direction::kLater, duration(1, Grain::kWeek));
}

// The `count`th such weekday before or after the time of writing.
Meaning counted(Meaning weekday, bool back, double count) {
  weekday.origin = Origin::kDocumentDate;
  weekday.direction = back ? Direction::kEarlier : Direction::kLater;
  return moved(weekday, weekday.direction, duration(count - 1, Grain::kWeek));
}

// Whether "a week" is an offset into the future, and not a rate ("twice a week on Saturday") or a
// duration ("for a week").
bool is_ahead(const RuleMatch& m) {
  return tense_at(m) != Tense::kPast && !m.before().is_digits() &&
         !is_one_of(m.before().text, {"for", "once", "twice", "times", "days"});
}

constexpr Rule kRules[] = {
    {kDate, "a|one week on <weekday>",
     [](const RuleMatch& m) { return ONLY_IF(is_ahead(m), week_after(m[3])); },
     "a week on Saturday = 2024-03-23"},
    {kDate, "a week <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(is_ahead(m) && m.word(2) == "tomorrow", week_after(m[2]));
     },
     "a week tomorrow = 2024-03-23"},
    {kDate, "<date> week",
     [](const RuleMatch& m) {
       const bool named = m[0].written.weekday || m.word(0) == "tomorrow";
       return ONLY_IF(named && m.parts[0].atoms.size() == 1 && !m.after().is_word() &&
                          !m.after().is_digits() && m[0].doubt == Doubt::kNone,
                      week_after(m[0]));
     },
     "Saturday week = 2024-03-23; tomorrow week = 2024-03-23"},
    {kDate, "<duration> ago <date>",
     [](const RuleMatch& m) {
       const bool named = is_one_of(m.word(2), {"today", "yesterday", "tomorrow"}) ||
                          (m[2].written.weekday && m[0].period.unit == Grain::kWeek);
       return ONLY_IF(named, moved(m[2], Direction::kEarlier, m[0]));
     },
     "ten years ago today = 2014-03-15; a week ago last Tuesday = 2024-03-05"},
    {kDate,
     "<number> mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays ago|from now?",
     [](const RuleMatch& m) {
       return ONLY_IF(is_between(m[0], 2, 52) && m.has(3) == (m.word(2) == "from"),
                      counted(fields({.weekday = weekday_named(m.word(1).substr(0, 3))}), !m.has(3),
                              m[0].number));
     },
     "two Fridays ago = 2024-03-01; three Mondays from now = 2024-04-01"},
    {kDate, "the? <weekday> before|after last|next",
     [](const RuleMatch& m) {
       const bool back = m.word(2) == "before";
       return ONLY_IF(back == (m.word(3) == "last") && !precedes_noun(m), counted(m[1], back, 2));
     },
     "the Monday after next = 2024-03-25; the Tuesday before last = 2024-03-05"},
    {kDate, "the <weekday> before|after|following|preceding <date>",
     [](const RuleMatch& m) {
       Meaning meaning = within(m[1], m[3]);
       meaning.direction =
           is_one_of(m.word(2), {"before", "preceding"}) ? Direction::kEarlier : Direction::kLater;
       meaning.written = {};
       return ONLY_IF(m[3].form == Form::kHoliday, meaning);
     },
     "the Tuesday after Easter = 2024-04-02; the Friday before Christmas 2020 = 2020-12-18"},
    {kDate, "this time|day <date>",
     [](const RuleMatch& m) {
       Meaning meaning = within(m[2], step(Origin::kDocumentDate, Direction::kSame, Grain::kDay));
       meaning.keeps_grain = true;
       meaning.written = {};
       return ONLY_IF(m[2].form == Form::kOffset && is_one_of(m.word(2), {"last", "next"}) &&
                          grain_of(m[2]) >= Grain::kWeek,
                      meaning);
     },
     "this time last year = 2023-03-15"},
};

}  // namespace

std::span<const Rule> counted_day_rules() { return kRules; }

}  // namespace thence::grammar
