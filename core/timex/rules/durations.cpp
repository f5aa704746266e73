// Lengths of time: "three days", "nearly a decade", "the past two years".
#include <cmath>

#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

// A unit's meaning is the duration of one of it: a fortnight is two weeks.
template <Grain kGrain, int kCount = 1>
Meaning unit(const RuleMatch& m) {
  Meaning meaning = duration(kCount, kGrain);
  meaning.written.unit = m.span();
  return meaning;
}

template <Modifier kModifier>
Meaning hedge(const RuleMatch&) {
  return with(kModifier, number(0));
}

Meaning counted(const RuleMatch& m, int unit_at) {
  Meaning meaning = also_written(m[0], m[unit_at].written);
  const std::string_view unit = m.word(unit_at);
  const Period& one = m[unit_at].period;
  meaning.period.unit = one.unit;
  if (meaning.period.amount) *meaning.period.amount *= *one.amount;
  if (meaning.amount_up_to) *meaning.amount_up_to *= *one.amount;
  const double amount = meaning.period.amount.value_or(0);
  const bool article = is_one_of(m.word(0), {"a", "an", "another"}) && amount <= 2;
  const bool is_ordinal = m.atom(0).is_word() && amount >= 20 && std::fmod(amount, 10) == 0;
  // "Her twenty-second birthday" has an ordinal, but "a twenty-second pause" has a duration.
  if (unit == "second" && is_ordinal && !is_one_of(m.before().text, {"a", "an"})) return {};
  // These units often have other senses: "a second chance", "three quarters of the votes".
  if (one.unit == Grain::kQuarter || (unit == "second" && amount <= 1))
    meaning.doubt = Doubt::kGrave;
  if (one.unit == Grain::kQuarter &&
      (article || m.word(1) == "-" || m.word(0) == "some" || m.after().text == "of"))
    return {};
  // The unit starts a compound in "two second-hand shops" and "a night-time raid".
  if (m.after().attached && m.after().text == "-" && m.after(2).attached &&
      !is_one_of(m.after(2).text, {"long", "and", "old", "earlier", "ago"}) && m.after(2).is_word())
    return {};

  // "The 1990 season", "1988 quarter" and "some day" are not durations.
  const bool counts = !is_singular(m, unit_at) ? !article || amount != 1
                                               : (amount < 1000 || m.word(1) == "-") &&
                                                     (amount > 0 || m.word(0) == "several");
  return ONLY_IF(counts, meaning);
}

Meaning counted_with_adjective(const RuleMatch& m) {
  Meaning meaning = counted(m, 2);
  meaning.working_days = is_one_of(
      m.word(1), {"business", "working", "work", "trading", "banking", "school", "court"});
  if (meaning.working_days ||
      is_one_of(m.word(1),
                {"more", "calendar", "consecutive", "straight", "full", "whole", "long", "short",
                 "further", "additional", "clear", "successive", "extra", "odd", "fiscal"})) {
    return meaning;
  }
  const bool adjective = m.parse.words[m.atom(1).token].pos == Pos::kAdj;
  return ONLY_IF(adjective && !is_singular(m, 2) && meaning.period.amount.value_or(0) < 1000,
                 with(Doubt::kSlight, meaning));
}

Meaning compound(const RuleMatch& m) {
  Meaning meaning = m[0];
  const Period& smaller = m[3].period;
  if (!meaning.period.amount || !smaller.amount || !meaning.period.rest.empty() ||
      smaller.unit >= meaning.period.unit || meaning.amount_up_to || *smaller.amount < 1 ||
      *seconds_in(smaller) > 2 * seconds_in(meaning.period.unit)) {
    return {};
  }
  meaning.period.rest = smaller.rest;
  meaning.period.rest.insert(meaning.period.rest.begin(), {*smaller.amount, smaller.unit});
  return meaning;
}

Meaning and_a_part(const RuleMatch& m) {
  Meaning meaning = m[0];
  if (!meaning.period.amount || !meaning.period.rest.empty()) return {};
  *meaning.period.amount += m.word(6) == "half" ? 0.5 : 0.25;
  return sure(meaning);
}

// "Years", with no amount.
Meaning some(const RuleMatch& m, int unit_at) {
  Meaning meaning = m[unit_at];
  meaning.period.amount.reset();
  return ONLY_IF(!is_singular(m, unit_at), meaning);
}

// "The past three years", "the coming weeks".
Meaning located(std::string_view word, Meaning meaning) {
  meaning.direction =
      is_one_of(word, {"past", "last", "previous", "preceding", "prior", "recent", "latest"})
          ? Direction::kEarlier
      : is_one_of(word, {"next", "coming", "following", "ensuing", "upcoming", "subsequent"})
          ? Direction::kLater
          : Direction::kSame;
  return sure(std::move(meaning));
}

// "Four flights a week" gives a rate.
Meaning plain(const RuleMatch& m) {
  Meaning meaning = m[0];
  const bool after_quantity =
      is_one_of(m.parse.words[m.before().token].pos, {Pos::kNoun, Pos::kNum}) &&
      m.before().kind != Atom::Kind::kMark;
  bool quantified = false;
  for (std::uint32_t back = 1; back <= 4; ++back) {
    quantified |= m.before(back).kind != Atom::Kind::kMark &&
                  m.parse.words[m.before(back).token].pos == Pos::kNum;
  }
  if (m.whole.size() == 2 && is_one_of(m.word(0), {"a", "an"}) && after_quantity && quantified &&
      !is_one_of(m.after().text, {"ago", "earlier", "later", "before", "after"})) {
    meaning.form = Form::kSet;
    meaning.doubt = Doubt::kGrave;
  }
  // In "a night game" and "a weekend anchor" the unit only modifies a noun.
  if (m.whole.size() == 2 && m.word(0) == "a" && precedes_noun(m)) meaning.doubt = Doubt::kGrave;
  const std::string_view next = m.after(m.after().text == "-" ? 2 : 1).text;
  return ONLY_IF(next != "old" && next != "olds", meaning);
}

Meaning age(const RuleMatch& m) {
  Meaning meaning = m[0];
  meaning.is_age = true;
  return meaning;
}

Grain unit_of_letter(std::string_view word) {
  constexpr std::array kUnits{Grain::kSecond, Grain::kMinute, Grain::kHour, Grain::kDay,
                              Grain::kWeek};
  return kUnits[position_in(word.substr(0, 1), {"s", "m", "h", "d", "w"}) - 1];
}

Meaning abbreviated(const RuleMatch& m) {
  return with(Doubt::kGrave, duration(m[0].number, unit_of_letter(m.word(1))));
}

// "2d 4h". The letters count as units only if each is smaller than the one before.
Meaning lettered(const RuleMatch& m) {
  if (m.has(4) != m.has(5)) return {};
  Grain last = unit_of_letter(m.word(1));
  Meaning meaning = duration(m.digits(0), last);
  for (int at = 2; at <= 4 && m.has(at); at += 2) {
    const Grain unit = unit_of_letter(m.word(at + 1));
    if (unit >= last) return {};
    meaning.period.rest.push_back({static_cast<double>(m.digits(at)), unit});
    last = unit;
  }
  return meaning;
}

constexpr Rule kRules[] = {
    {kUnit, "second|seconds|sec|secs", unit<Grain::kSecond>, "30 seconds = PT30S"},
    {kUnit, "minute|minutes|min|mins", unit<Grain::kMinute>, "5 mins = PT5M"},
    {kUnit, "hour|hours|hr|hrs", unit<Grain::kHour>, "48 hours = PT48H"},
    {kUnit, "day|days|night|nights", unit<Grain::kDay>, "two nights = P2D"},
    {kUnit, "weekend|weekends", unit<Grain::kWeekend>, "three weekends = P3WE"},
    {kUnit, "week|weeks|wk|wks|workweek", unit<Grain::kWeek>, "six weeks = P6W"},
    {kUnit, "fortnight|fortnights", unit<Grain::kWeek, 2>, "a fortnight = P2W"},
    {kUnit, "month|months|mth|mths|mos", unit<Grain::kMonth>, "nine mths = P9M"},
    {kUnit, "quarter|quarters|qtr|qtrs", unit<Grain::kQuarter>, "the past two quarters = P2Q"},
    {kUnit, "year|years|yr|yrs|twelvemonth", unit<Grain::kYear>, "a twelvemonth = P1Y"},
    {kUnit, "decade|decades", unit<Grain::kDecade>, "two decades = P20Y"},
    {kUnit, "century|centuries", unit<Grain::kCentury>, "a century = P100Y"},
    {kUnit, "millennium|millennia", unit<Grain::kMillennium>, "two millennia = P2000Y"},

    {kPeriod, "<amount> -? <unit>", [](const RuleMatch& m) { return counted(m, 2); },
     "five-year = P5Y; some day = FUTURE_REF"},
    {kPeriod, "<amount> @ <unit>", counted_with_adjective, "ten working days = P10D"},
    {kPeriod, "<period> -? and -? a -? half|quarter", and_a_part,
     "an hour and a half = PT1H30M; an hour and a quarter = PT1H15M"},
    {kPeriod, "<period> and three -? quarters",
     [](const RuleMatch& m) {
       Meaning meaning = m[0];
       if (!meaning.period.amount || !meaning.period.rest.empty()) return Meaning{};
       *meaning.period.amount += 0.75;
       return ONLY_IF(m.after().text != "of", sure(meaning));
     },
     "an hour and three quarters = PT1H45M"},
    {kPeriod, "a? quarter -? hour|century",
     [](const RuleMatch& m) {
       return m.word(3) == "hour" ? duration(15, Grain::kMinute) : duration(25, Grain::kYear);
     },
     "a quarter-century = P25Y"},
    {kPeriod, "<period> ,? and? <period>", compound, "two years and three months = P2Y3M"},
    {kPeriod, "<period> or two|so|more|less",
     [](const RuleMatch& m) {
       const Modifier modifier = m.word(2) == "more"   ? Modifier::kAtLeast
                                 : m.word(2) == "less" ? Modifier::kAtMost
                                                       : Modifier::kAbout;
       Meaning meaning = with(modifier, m[0]);
       if (m.word(2) == "two" && m[0].period.amount == 1) meaning.amount_up_to = 2;
       return meaning;
     },
     "a day or two = P2D; a week or so = P1W"},

    {kHedge, "about|around|approximately|approx|roughly|some|circa", hedge<Modifier::kAbout>,
     "some forty years = P40Y"},
    {kHedge, "nearly|almost", hedge<Modifier::kNearly>, "nearly a month = P1M"},
    {kHedge, "just|little|close under|to",
     [](const RuleMatch& m) {
       return ONLY_IF((m.word(0) == "close") == (m.word(1) == "to"), hedge<Modifier::kNearly>(m));
     },
     "close to a year = P1Y"},
    {kHedge, "more|longer than", hedge<Modifier::kMoreThan>, "more than a century = P100Y"},
    {kHedge, "just|well|little? over",
     [](const RuleMatch& m) {
       // In "spread over ten years", "over" is a preposition and does not mean "more than".
       const bool adverb = m.has(0) || m.parse.words[m.atom(1).token].relation != Relation::kCase ||
                           is_one_of(m.before().text, {"for", "in", "after", "of"});
       return ONLY_IF(adverb, hedge<Modifier::kMoreThan>(m));
     },
     "just over four years = P4Y"},
    {kHedge, "less|fewer than", hedge<Modifier::kLessThan>, "less than an hour = PT1H"},
    {kHedge, "under",
     [](const RuleMatch& m) {
       return ONLY_IF(is_one_of(m.before().text, {"in", "for"}), hedge<Modifier::kLessThan>(m));
     },
     "in under an hour = PT1H"},
    {kHedge, "at least|most",
     [](const RuleMatch& m) {
       return with(m.word(1) == "least" ? Modifier::kAtLeast : Modifier::kAtMost, number(0));
     },
     "at least 30 days = P30D"},
    {kHedge, "up to", hedge<Modifier::kAtMost>, "up to six months = P6M"},
    {kHedge, "no|not more|less|fewer than",
     [](const RuleMatch& m) {
       return with(m.word(1) == "more" ? Modifier::kAtMost : Modifier::kAtLeast, number(0));
     },
     "no more than sixty days = P60D"},

    {kDuration, "<period>", plain, "a week = P1W"},
    {kDuration, "a|an additional|further|extra|mere|full <period>",
     [](const RuleMatch& m) { return sure(m[2]); }, "an additional 10 years = P10Y"},
    {kDuration, "the fiscal|financial|full? year",
     [](const RuleMatch& m) {
       return ONLY_IF(is_one_of(m.after().text, {"ended", "ending"}), duration(1, Grain::kYear));
     },
     "the year ended 31 March 2020 = P1Y 2020-03-31"},
    {kDuration, "the? next|last|past fortnight",
     [](const RuleMatch& m) { return located(m.word(1), duration(2, Grain::kWeek)); },
     "the next fortnight = P2W"},
    {kDuration, "<hedge> <period>", [](const RuleMatch& m) { return with(m[0].modifier, m[1]); },
     "about ten days = P10D"},
    {kDuration, "<unit>",
     [](const RuleMatch& m) {
       const bool other_sense =
           is_one_of(m.word(0), {"quarters", "weekends", "nights"}) || m.after().is_digits();
       return ONLY_IF(!other_sense,
                      with(m.before().text == "for" ? Doubt::kNone : Doubt::kGrave, some(m, 0)));
     },
     "for centuries = PXCE"},
    {kDuration,
     "the? "
     "past|last|previous|preceding|prior|latest|next|coming|upcoming|following|ensuing|subsequent|"
     "first|final|remaining <period>",
     [](const RuleMatch& m) {
       return ONLY_IF(!is_one_of(m.word(2), {"a", "an"}), located(m.word(1), m[2]));
     },
     "the past three years = P3Y"},
    {kDuration, "<number> past|last|previous|next|coming|upcoming|following <unit>",
     [](const RuleMatch& m) {
       return ONLY_IF(!is_singular(m, 2) && m[0].number < 1000,
                      located(m.word(1), duration(m[0].number, m[2].period.unit)));
     },
     "two previous weeks = P2W"},
    {kDuration,
     "the? recent|coming|following|ensuing|subsequent|next|last|first|final|intervening <unit>",
     [](const RuleMatch& m) { return located(m.word(1), some(m, 2)); }, "the coming weeks = PXW"},
    {kDuration, "the last <unit>",
     [](const RuleMatch& m) {
       return ONLY_IF(is_singular(m, 2) && m[2].period.unit >= Grain::kHour &&
                          m.after().text != "of" &&
                          is_one_of(m.before().text, {"for", "in", "over", "during", "within"}),
                      with(Doubt::kSlight, located("last", m[2])));
     },
     "for the last week = P1W"},
    {kDuration, "the? past <unit>",
     [](const RuleMatch& m) { return located("past", !is_singular(m, 2) ? some(m, 2) : m[2]); },
     "the past decade = P10Y"},
    {kDuration, "the <period>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.parts[1].atoms.size() == 2 && m.atoms[m.whole.end - 1].text.ends_with('s'),
                      located("", m[1]));
     },
     "the nine months = P9M"},
    {kDuration, "<period>|<unit> -? long",
     [](const RuleMatch& m) {
       return sure(m.parts[0].atoms.size() == 1 && !is_singular(m, 0) ? some(m, 0) : m[0]);
     },
     "year-long = P1Y; decades-long = PXDE"},
    {kDuration, "daylong|weeklong|monthlong|yearlong",
     [](const RuleMatch& m) {
       constexpr std::array kUnits{Grain::kDay, Grain::kWeek, Grain::kMonth, Grain::kYear};
       return duration(
           1, kUnits[position_in(m.word(0), {"daylong", "weeklong", "monthlong", "yearlong"}) - 1]);
     },
     "weeklong = P1W"},
    {kDuration, "all|whole|entire -? <unit> long?",
     [](const RuleMatch& m) {
       return ONLY_IF(is_singular(m, 2) && m.word(2) != "second", with(Doubt::kSlight, m[2]));
     },
     "all day = P1D"},
    {kDuration, "<period> old",
     [](const RuleMatch& m) { return ONLY_IF(!precedes_noun(m), with(Doubt::kSlight, age(m))); },
     "nineteen years old = P19Y; a six-year-old = none"},
    {kDuration, "<duration> of age", age, "at least 18 years of age = P18Y"},
    {kDuration, "<number> ~h|d|w", abbreviated, "72h = PT72H"},
    {kPeriod, "# ~w|d|h|m # ~d|h|m|min|s #? ~h|m|min|s?", lettered,
     "1h 45m = PT1H45M; 2d 4h = P2DT4H; 1h 5m 30s = PT1H5M30S"},
};

}  // namespace

std::span<const Rule> duration_rules() { return kRules; }

}  // namespace thence::grammar
