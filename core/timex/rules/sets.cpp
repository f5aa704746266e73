// Times that recur: "daily", "every other week", "Tuesdays at 9 am".
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning recurring(Meaning meaning) {
  if (meaning.form != Form::kNothing) meaning.form = Form::kSet;
  return sure(std::move(meaning));
}

// "Twice a week", "three times a day", "twice daily".
Meaning how_often(const RuleMatch& m, Meaning set) {
  const int position = position_in(m.word(0), {"once", "twice", "thrice"});
  set.number = position != 0 ? position : m[0].period.amount.value_or(-1);
  return set;
}

Meaning every_unit(const RuleMatch& m) {
  Meaning meaning = recurring(m[2]);
  *meaning.period.amount *= m[1].form == Form::kNumber ? m[1].number : m.word(1) == "other" ? 2 : 1;
  return ONLY_IF(is_singular(m, 2) && m.word(2) != "night",
                 with(m.word(2) == "second" ? Doubt::kSlight : Doubt::kNone, meaning));
}

Meaning adverb(const RuleMatch& m) {
  constexpr std::array<Period::Part, 8> kPeriods{{{1, Grain::kHour},
                                                  {1, Grain::kDay},
                                                  {1, Grain::kDay},
                                                  {1, Grain::kWeek},
                                                  {2, Grain::kWeek},
                                                  {1, Grain::kMonth},
                                                  {3, Grain::kMonth},
                                                  {1, Grain::kYear}}};
  const int position = position_in(
      m.word(0), {"hourly", "daily", "nightly", "weekly", "fortnightly", "monthly", "quarterly"});
  const auto [amount, unit] = kPeriods[position == 0 ? 7 : position - 1];
  // As an adjective it usually names a kind of thing, and not a recurrence: "the annual report".
  const bool adjective = m.parse.words[m.atom(0).token].pos != Pos::kAdv;
  return with(adjective ? Doubt::kGrave : Doubt::kNone, recurring(duration(amount, unit)));
}

template <int kAmount, Grain kGrain>
Meaning every(const RuleMatch&) {
  return recurring(duration(kAmount, kGrain));
}

Meaning at_time(const Meaning& set, const Meaning& time) {
  const bool daily = set.period.amount == 1 && set.period.unit == Grain::kDay;
  if (time.base || time.form != Form::kFields || (set.period.amount && !daily)) return {};
  Meaning meaning = recurring(time);
  meaning.fields.weekday = set.fields.weekday;
  if (time.am_pm_unknown && set.fields.part_of_day > PartOfDay::kMorning)
    meaning.fields.hour = *time.fields.hour % 12 + 12;
  return ONLY_IF(grain_of(time) < grain_of(set) && exists(time.fields), meaning);
}

constexpr Rule kRules[] = {
    {kSet, "every|each other|single|<ordinal>? <unit>", every_unit,
     "every day = P1D; every other week = P2W"},
    {kSet, "every|each <period>",
     [](const RuleMatch& m) { return ONLY_IF(m.after().text != "-", recurring(m[1])); },
     "every three months = P3M"},
    {kSet, "every|each other? <weekday>|<month>|<month-day>|<part-of-day>|<part-of-year>",
     [](const RuleMatch& m) {
       return ONLY_IF((!m[2].written.month || m[2].doubt != Doubt::kGrave) && exists(m[2].fields),
                      recurring(m[2]));
     },
     "every Saturday = XXXX-WXX-6; each July = XXXX-07; every night = XXXX-XX-XXTNI"},
    {kSet, "mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays",
     [](const RuleMatch& m) {
       return recurring(fields({.weekday = weekday_named(m.word(0).substr(0, 3))}));
     },
     "Tuesdays = XXXX-WXX-2"},
    {kSet, "<weekday>? mornings|afternoons|evenings|nights",
     [](const RuleMatch& m) {
       const auto part = static_cast<PartOfDay>(
           position_in(m.word(1), {"mornings", "afternoons", "evenings", "nights"}) - 1);
       return with(
           m.has(0) ? Doubt::kNone : Doubt::kGrave,
           recurring(fields(
               {.grain = Grain::kPartOfDay, .weekday = m[0].fields.weekday, .part_of_day = part})));
     },
     "Friday nights = XXXX-WXX-5TNI"},
    {kSet, "weekends",
     [](const RuleMatch&) { return recurring(fields({.grain = Grain::kWeekend})); },
     "weekends = XXXX-WXX-WE"},
    {kSet, "hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually|annual",
     adverb, "daily = P1D; annually = P1Y"},
    {kSet, "biweekly", every<2, Grain::kWeek>, "biweekly = P2W"},
    {kSet, "bimonthly", every<2, Grain::kMonth>, "bimonthly = P2M"},
    {kSet, "semiannual|semiannually|biannual|biannually", every<6, Grain::kMonth>,
     "semiannually = P6M"},
    {kSet, "semi|half ~- ~annual|annually|yearly", every<6, Grain::kMonth>, "half-yearly = P6M"},
    {kSet, "biennial|biennially", every<2, Grain::kYear>, "biennially = P2Y"},
    {kSet, "once|twice|thrice a|an|per|every|each <unit>",
     [](const RuleMatch& m) { return how_often(m, recurring(m[2])); }, "twice a week = P1W"},
    {kSet, "<amount> times a|an|per|every|each <unit>",
     [](const RuleMatch& m) { return how_often(m, recurring(m[3])); }, "three times a day = P1D"},
    {kSet, "per annum", every<1, Grain::kYear>, "per annum = P1Y"},
    {kSet, "per <unit>", [](const RuleMatch& m) { return with(Doubt::kGrave, recurring(m[1])); },
     "per month = P1M"},
    {kSet, "<set> at? <time>|<part-of-day>", [](const RuleMatch& m) { return at_time(m[0], m[2]); },
     "Tuesdays at 9am = XXXX-WXX-2T09:00; every Sunday morning = XXXX-WXX-7TMO"},
    {kSet, "the? <ordinal>|last day|<weekday>? of|in each|every calendar? month",
     [](const RuleMatch& m) {
       if (m[2].fields.weekday) return recurring(fields({.weekday = m[2].fields.weekday}));
       return recurring(is_between(m[1], 1, 31) ? fields({.day = whole_number(m[1])})
                                                : duration(1, Grain::kMonth));
     },
     "the first day of each month = XXXX-XX-01; the third Thursday of every month = XXXX-WXX-4"},
    {kSet, "every|each weekday", every<1, Grain::kDay>, "every weekday = P1D"},
    {kSet, "once|twice|thrice -? <set>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(2).ends_with("ly"), how_often(m, sure(m[2])));
     },
     "twice daily = P1D"},
};

}  // namespace

std::span<const Rule> set_rules() { return kRules; }

}  // namespace thence::grammar
