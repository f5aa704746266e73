// Rules for words that pick part of a date or make it approximate: "early May", "the end of the
// year", "circa 1450".
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

template <Modifier kModifier>
Meaning edge(const RuleMatch&) {
  return with(kModifier, number(0));
}

Meaning edge_of(const RuleMatch& m) {
  const bool bare =
      is_one_of(m.word(0), {"earlier", "later", "early", "late"}) && m.parts[0].atoms.size() == 1;
  // "As early as", and "later Tuesday's vote".
  if (!m[1].is_placed() || (m[1].modifier != Modifier::kNone && bare) ||
      (bare && m.word(1) == "the"))
    return {};

  Meaning meaning = with(m[0].modifier, m[1]);
  if (meaning.doubt == Doubt::kSlight || !(meaning.written.month || meaning.written.year ||
                                           meaning.written.weekday || meaning.written.day))
    meaning.doubt = Doubt::kNone;
  return meaning;
}

Meaning end_of_unit(const RuleMatch& m, int unit_at) {
  const Grain unit = m[unit_at].period.unit;
  return ONLY_IF(is_singular(m, unit_at) && unit >= Grain::kDay && m.word(unit_at) != "week",
                 step(Origin::kNone, Direction::kSame, unit));
}

constexpr Rule kRules[] = {
    {kEdge, "the? early|earlier in|on?", edge<Modifier::kStart>,
     "early May = 2024-05; the early 1990s = 199; earlier this year = 2024"},
    {kEdge, "the? late|later in|on?", edge<Modifier::kEnd>, "late in 1942 = 1942"},
    {kEdge, "the? early|mid -? to -? mid|late -?", edge<Modifier::kNone>,
     "the mid-to-late 1990s = 199"},
    {kEdge, "the? mid -?", edge<Modifier::kMiddle>, "mid-December = 2023-12"},
    {kEdge, "the? early|late|end -",
     [](const RuleMatch& m) {
       return with(m.word(1) == "early" ? Modifier::kStart : Modifier::kEnd, number(0));
     },
     "end-1986 = 1986"},
    {kEdge, "the? very? beginning|start|turn|dawn of", edge<Modifier::kStart>,
     "the start of 1943 = 1943"},
    {kEdge, "the? middle of", edge<Modifier::kMiddle>, "the middle of March = 2024-03"},
    {kEdge, "the? very? end|close|rest|remainder of", edge<Modifier::kEnd>,
     "the end of the year = 2024"},
    {kEdge, "the early|first|latter|later|last|second part|half of",
     [](const RuleMatch& m) {
       const bool halves_year =
           m.word(2) == "half" &&
           (m.after().is_digits() ? !m.after(2).attached || m.after(2).text != "s"
                                  : m.after(2).text == "year");
       return ONLY_IF(!halves_year, with(is_one_of(m.word(1), {"early", "first"}) ? Modifier::kStart
                                                                                  : Modifier::kEnd,
                                         number(0)));
     },
     "the last half of the '80s = 198"},
    {kDate, "<edge> <date>", edge_of, "late last week = 2024-W10"},
    {kDate, "<edge> <unit>",
     [](const RuleMatch& m) {
       return ONLY_IF(!is_one_of(m.word(0), {"early", "late", "earlier", "later", "the"}),
                      with(m[0].modifier, end_of_unit(m, 1)));
     },
     "end of month = 2024-03; mid-year = 2024"},
    {kDate, "the? <unit> '|-? s? end",
     [](const RuleMatch& m) { return with(Modifier::kEnd, end_of_unit(m, 1)); },
     "year-end = 2024; month's end = 2024-03"},
    {kDate, "circa|c|ca|around|about|approximately|sometime in? <date>",
     [](const RuleMatch& m) {
       const bool certain = m.word(0).starts_with('c') && m[2].written.year &&
                            (m.width(0) > 1 || !m.atom(0).capitalised);
       const bool preposition =
           m.word(0) == "about" &&
           !is_one_of(m.before().text, {"in", "on", "from", "until", "by", "or", "since", "to"});
       return ONLY_IF(m[2].is_placed() && !preposition && (!m.has(1) || m.word(0) == "sometime") &&
                          (m[2].written.year || m[2].written.month || m.word(0) == "sometime"),
                      with(certain ? Doubt::kNone : m[2].doubt, with(Modifier::kAbout, m[2])));
     },
     "c. 1450 = 1450"},
    {kDate, "midyear|midweek|midmonth",
     [](const RuleMatch& m) {
       const Grain grain = m.word(0) == "midyear"   ? Grain::kYear
                           : m.word(0) == "midweek" ? Grain::kWeek
                                                    : Grain::kMonth;
       return with(Modifier::kMiddle, step(Origin::kNone, Direction::kSame, grain));
     },
     "midyear = 2024"},
};

}  // namespace

std::span<const Rule> edge_rules() { return kRules; }

}  // namespace thence::grammar
