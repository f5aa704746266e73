// Rules for relative times. They count from the time of writing ("last year", "two days ago"), from
// the story's reference time ("that year", "two days later"), or from a time in the same phrase.
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

constexpr Origin kNow = Origin::kDocumentDate;
constexpr Origin kStory = Origin::kStory;

template <Origin kOrigin, Direction kDirection>
Meaning which(const RuleMatch&) {
  return {.form = Form::kNumber, .direction = kDirection, .origin = kOrigin};
}

Meaning days_from_today(int count) {
  Meaning meaning = step(kNow,
                         count < 0   ? Direction::kEarlier
                         : count > 0 ? Direction::kLater
                                     : Direction::kSame,
                         Grain::kDay);
  meaning.period.amount = std::abs(count);
  return meaning;
}

Meaning unit_from(const RuleMatch& m) {
  const Grain unit = m[2].period.unit;
  const std::string_view word = m.word(2);
  if (!is_singular(m, 2) || is_one_of(word, {"night", "fortnight"}) || unit < Grain::kHour)
    return {};
  Meaning meaning = step(m[0].origin, m[0].direction, unit);
  meaning.written.unit = m.span(2);
  // "The last day of the trial" is not yesterday.
  const bool final =
      m.word(0) == "the"
          ? m.atoms[m.whole.start + 1].text == "last"
          : m.word(0) == "last" &&
                is_one_of(m.before().text, {"the", "his", "her", "its", "their", "my", "our", "s"});
  if (final && (m.word(0) == "last" || m.after().text == "of" ||
                is_one_of(m.before().text, {"for", "in", "over", "during", "within"}) ||
                unit <= Grain::kDay))
    return {};
  if (m.word(0) == "last" && unit <= Grain::kDay) return {};
  if (unit <= Grain::kDay &&
      is_one_of(m.atoms[m.parts[0].atoms.end - 1].text, {"present", "current"}))
    return {};
  if (word == "day" && m.word(0) == "this" && m.before().text == "to" &&
      tense_at(m) != Tense::kPast)
    return vague(Form::kPresent);
  // "Next day" is narration, so it counts from the story and not from the time of writing.
  if (unit <= Grain::kDay && m.word(0) == "next") meaning.origin = kStory;
  return with(unit == Grain::kHour ? Doubt::kGrave : Doubt::kNone, meaning);
}

// "The year", "the weekend": the one that contains the reference time.
Meaning current_unit(const RuleMatch& m) {
  const Grain unit = m[2].period.unit;
  const bool has_cue = unit == Grain::kWeekend || m.has(1);
  // "The day after the vote" is defined by an event, and not by the reference time.
  const bool qualified = is_one_of(m.after().text, {"before", "after", "following", "when", "that",
                                                    "he", "she", "they", "it", "i", "we", "you"});
  if (qualified && is_singular(m, 2) && unit >= Grain::kDay)
    return with(Doubt::kGrave, sometime(unit));
  // "At the end of the day, it is a matter of cost."
  const bool idiom =
      m.word(2) == "day" && m.before().text == "of" && tense_at(m) == Tense::kPresent;
  // "Each day of the week".
  const bool recurs = m.before().text == "of" && is_one_of(m.before(3).text, {"each", "every"});
  return ONLY_IF(
      is_singular(m, 2) && unit >= Grain::kDay && m.word(2) != "night" && m.after().text != "of" &&
          !idiom && !recurs,
      with(has_cue ? Doubt::kSlight : Doubt::kGrave, step(Origin::kNone, Direction::kSame, unit)));
}

Meaning named_from(const RuleMatch& m) {
  const bool common_word = m[1].doubt == Doubt::kGrave;
  if (m.word(1) == "the" ||
      (m.word(0) == "that" && (common_word || m[1].written.month || m[1].written.weekday) &&
       m.parse.words[m.atom(0).token].pos != Pos::kDet))
    return {};
  if (m[1].written.month && common_word) return with(Doubt::kGrave, directed(m[0], m[1]));
  return ONLY_IF(!(m.word(0) == "the" && m.after().text == "of" && m[1].written.weekday),
                 sure(directed(m[0], m[1])));
}

Direction direction_of(std::string_view word) {
  return is_one_of(word, {"ago", "back", "earlier", "before", "previously", "previous", "prior",
                          "beforehand"})
             ? Direction::kEarlier
             : Direction::kLater;
}

// Whether "before" or "after" has an object. "Two days before the vote" is then only a duration,
// measured from an event.
bool takes_object(const RuleMatch& m) {
  const Atom& next = m.after();
  if (next.is_digits() || is_one_of(next.text, {"than", "to"}) ||
      (!next.attached && is_one_of(next.text, {"\"", "“", "'", "`"})))
    return true;
  const std::string_view word = m.atoms[m.whole.end - 1].text;
  if (!is_one_of(word, {"before", "after", "on", "back"}) || !next.is_word()) return false;
  return word == "on" || m.parse.words[m.atoms[m.whole.end - 1].token].pos != Pos::kAdv;
}

Meaning from_story(const RuleMatch& m) {
  return ONLY_IF(!takes_object(m), offset(kStory, direction_of(m.word(2)), m[0]));
}

Meaning from_named(const RuleMatch& m) {
  const Direction direction = direction_of(m.word(1));
  if (m[2].form == Form::kPresent) return offset(kNow, direction, m[0]);
  Meaning meaning = within(offset(Origin::kNone, direction, m[0]), m[2]);
  if (meaning.fields.grain > Grain::kDay && is_day(m[2])) meaning.fields.grain = Grain::kDay;
  meaning.written = m[0].written;
  // Do not absorb a written date: the checks need it as an expression of its own.
  return ONLY_IF(is_day(m[2]) && !m[2].written.day && m[0].period.amount, meaning);
}

// "In three days" is a future date only if the clause is about the future. "She wrote it in three
// days" has a duration.
Meaning from_now(const RuleMatch& m) {
  const bool timetabled =
      tense_at(m) == Tense::kPresent &&
      is_one_of(m.before(2).text, {"opens", "starts", "begins", "ends", "closes", "expires",
                                   "leaves", "departs", "launches", "resumes"});
  const bool future = m.has(3) || timetabled || tense_at(m) == Tense::kFuture;
  return ONLY_IF(m.before().text == "in" && future && m[0].period.amount &&
                     m.after().text != "of" && (m.has(3) || !(m.has(1) || m.has(2))),
                 offset(kNow, Direction::kLater, m[0]));
}

Meaning same_time() {
  Meaning meaning = step(Origin::kStory, Direction::kSame, Grain::kYear);
  meaning.keeps_grain = true;
  return meaning;
}

// "The same month last year" is a year before the month just spoken of.
Meaning same_in_year(const RuleMatch& m) {
  if (m[4].form != Form::kOffset || grain_of(m[4]) != Grain::kYear || m[4].base) return {};
  constexpr std::array kGrains{Grain::kQuarter, Grain::kDay,   Grain::kDay,
                               Grain::kWeek,    Grain::kMonth, Grain::kQuarter};
  const Grain grain =
      kGrains[position_in(m.word(2), {"period", "time", "day", "week", "month", "quarter"}) - 1];
  const Origin origin = grain == Grain::kQuarter || grain == Grain::kDay ? Origin::kNone : kStory;
  Meaning meaning = within(m[4], step(origin, Direction::kSame, grain));
  meaning.keeps_grain = true;
  meaning.written = {};
  return meaning;
}

// As an adverbial, "one day" is an unknown day of the story or of the future. Otherwise it is a
// duration.
Meaning one_day(const RuleMatch& m) {
  const Relation relation = m.parse.words[m.atom(1).token].relation;
  const bool adverb = (relation == Relation::kOblUnmarked || m.whole.start == 0) &&
                      m.parse.words[m.before().token].pos != Pos::kNoun && !precedes_noun(m);
  const bool measured =
      is_one_of(m.after().text,
                {"after", "before", "later", "earlier", "of", "a", "per", "ago", "old"}) ||
      is_one_of(m.before().text,
                {"for", "only", "just", "than", "within", "lasted", "took", "spent"});
  return ONLY_IF(adverb && !measured,
                 tense_at(m) == Tense::kFuture ? vague(Form::kFuture) : sometime(Grain::kDay));
}

constexpr Rule kRules[] = {
    {kWhich, "the? last", which<kNow, Direction::kEarlier>,
     "last year = 2023; last Sunday = 2024-03-10"},
    {kWhich, "this past", which<kNow, Direction::kEarlier>, "this past spring = 2023-SP"},
    {kWhich, "this", which<kNow, Direction::kSame>, "this week = 2024-W11"},
    {kWhich, "the? current|present", which<kNow, Direction::kSame>,
     "the current quarter = 2024-Q1"},
    {kWhich, "next", which<kNow, Direction::kLater>, "next month = 2024-04"},
    {kWhich, "this|the? coming|upcoming", which<kNow, Direction::kLater>,
     "this coming Tuesday = 2024-03-19"},
    {kWhich, "the? previous|preceding|prior", which<kStory, Direction::kEarlier>,
     "1990, the previous year = 1990 1989"},
    {kWhich, "that same|very?", which<kStory, Direction::kSame>, "1990, that year = 1990 1990"},
    {kWhich, "the? same", which<kStory, Direction::kSame>,
     "5 May 1990, the same day = 1990-05-05 1990-05-05"},
    {kWhich, "the very? next|following|ensuing|subsequent", which<kStory, Direction::kLater>,
     "5 May 1990, the next day = 1990-05-05 1990-05-06"},

    {kDate, "today|yesterday|tomorrow",
     [](const RuleMatch& m) {
       return days_from_today(position_in(m.word(0), {"yesterday", "today", "tomorrow"}) - 2);
     },
     "yesterday = 2024-03-14"},
    {kDate, "tmrw|tmr|tomorow|tommorow|tommorrow",
     [](const RuleMatch&) { return days_from_today(1); }, "tmrw = 2024-03-16"},
    {kDate, "yday", [](const RuleMatch&) { return days_from_today(-1); }, "yday = 2024-03-14"},
    {kDate, "to ~- ~day|morrow",
     [](const RuleMatch& m) { return days_from_today(m.word(2) == "day" ? 0 : 1); },
     "to-morrow = 2024-03-16"},
    {kDate,
     "<which> fiscal|financial|calendar|academic|school|tax|crop|business|working|trading? <unit>",
     unit_from, "next fiscal year = 2025; the last day of the trial = none"},
    {kDate, "<which> <weekday>|<month>|<month-day>|<part-of-year>|<holiday>", named_from,
     "last May = 2023-05; next Monday = 2024-03-18"},
    {kDate, "<weekday>|<month> last|next",
     [](const RuleMatch& m) {
       Meaning meaning = sure(m[0]);
       meaning.origin = kNow;
       meaning.direction = m.word(1) == "last" ? Direction::kEarlier : Direction::kLater;
       return ONLY_IF(!m.after().is_word() && m[0].doubt != Doubt::kGrave, meaning);
     },
     "Tuesday last = 2024-03-12"},
    {kDate, "the fiscal|full|financial? <unit>", current_unit, "the weekend = 2024-W11-WE"},
    {kDate, "the latest fiscal? year|month|week",
     [](const RuleMatch& m) {
       return step(Origin::kNone, Direction::kEarlier,
                   m.word(3) == "year"    ? Grain::kYear
                   : m.word(3) == "month" ? Grain::kMonth
                                          : Grain::kWeek);
     },
     "the latest week = 2024-W10"},
    {kDate, "the? latest fiscal? quarter|period|qtr",
     [](const RuleMatch&) { return step(Origin::kNone, Direction::kSame, Grain::kQuarter); },
     "Q3 2019, the latest quarter = 2019-Q3 2019-Q3"},
    {kDate, "the? <date> quarter|period|qtr",
     [](const RuleMatch& m) {
       const bool year = grain_of(m[1]) == Grain::kYear && m[1].is_placed() && m.word(1) != "the";
       return ONLY_IF(year && (m.has(0) || m[1].form == Form::kOffset),
                      within(fields({.grain = Grain::kQuarter}), m[1]));
     },
     "Q3 2019, the 2018 quarter = 2019-Q3 2018-Q3"},

    {kDate, "the same|like|corresponding|comparable? quarter|period a|one year ago|earlier",
     [](const RuleMatch&) {
       Meaning meaning = within(step(Origin::kNone, Direction::kEarlier, Grain::kYear),
                                step(Origin::kNone, Direction::kSame, Grain::kQuarter));
       meaning.keeps_grain = true;
       return meaning;
     },
     "Q3 2019, the same quarter a year ago = 2019-Q3 2018-Q3"},
    {kDate, "that|this same? period|date|time",
     [](const RuleMatch&) { return with(Doubt::kGrave, same_time()); },
     "May 1990, that time = 1990-05 1990-05"},
    {kDate,
     "the same|corresponding|comparable|like period|time|day|week|month|quarter of|in? <date>",
     same_in_year, "May 2024, the same month last year = 2024-05 2023-05"},
    {kDate, "the|its|his|her|their <ordinal> straight|consecutive|successive|full? <unit>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           is_singular(m, 3) && is_one_of(m[3].period.unit,
                                          {Grain::kDay, Grain::kWeek, Grain::kMonth, Grain::kYear}),
           with(Doubt::kGrave, sometime(m[3].period.unit)));
     },
     "May 1990, the third day = 1990-05 1990-XX-XX"},
    {kDate, "one day", one_day, "one day = 2024-XX-XX"},
    {kTime, "one <part-of-day>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.before().text != "for", within(m[1], sometime(Grain::kDay)));
     },
     "one evening about seven o'clock = 2024-XX-XXT19:00"},
    {kDate, "<duration> ago|back",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(1) == "ago" || !m.after().is_word(),
                      offset(kNow, Direction::kEarlier, m[0]));
     },
     "three days ago = 2024-03-12; a year ago = 2023; a few years ago = PAST_REF; "
     "a year and a half ago = 2022-09"},
    {kDate, "<duration> since",
     [](const RuleMatch& m) {
       // "Three days since" is an older way to say "ago", but "in the ten years since," is a
       // duration.
       const bool is_bare = m.word(0) != "the" && m.before().text != "the" &&
                            m.parse.words[m.before().token].pos != Pos::kAdp;
       const auto clause = m.parse.words[m.atom(0).token].clause;
       const bool is_perfect = clause && m.parse.clauses[*clause].aspect >= Aspect::kPerfect;
       return ONLY_IF(is_bare && !is_perfect && !m.after().is_word() && !m.after().is_digits() &&
                          tense_at(m) != Tense::kPresent && m[0].period.amount,
                      offset(kNow, Direction::kEarlier, m[0]));
     },
     "He sailed three days since = 2024-03-12"},
    {kDate, "<number> ~y|mo ago",
     [](const RuleMatch& m) {
       return offset(kNow, Direction::kEarlier,
                     duration(m[0].number, m.word(1) == "y" ? Grain::kYear : Grain::kMonth));
     },
     "3mo ago = 2023-12"},
    {kDate,
     "<duration> -? "
     "later|earlier|before|after|afterwards|afterward|previously|thereafter|beforehand|prior|on",
     from_story, "1984, six years later = 1984 1990; two days before the vote = P2D"},
    {kDate, "the? year -? ago|earlier",
     [](const RuleMatch& m) {
       return step(m.word(3) == "ago" ? kNow : kStory, Direction::kEarlier, Grain::kYear);
     },
     "year-ago = 2023"},
    {kDate, "the <unit> before|after|following|prior|previous",
     [](const RuleMatch& m) {
       return ONLY_IF(is_singular(m, 1) && m[1].period.unit >= Grain::kDay && !takes_object(m) &&
                          !(m.word(2) == "following" && m.after().is_word()),
                      step(kStory, direction_of(m.word(2)), m[1].period.unit));
     },
     "1990, the year before = 1990 1989"},
    {kDate, "the? <unit> before|after last|next",
     [](const RuleMatch& m) {
       const Meaning date = offset(kNow, direction_of(m.word(2)), duration(2, m[1].period.unit));
       const Meaning night = fields({.grain = Grain::kPartOfDay, .part_of_day = PartOfDay::kNight});
       return ONLY_IF(is_singular(m, 1) && !precedes_noun(m) &&
                          (m.word(2) == "before") == (m.word(3) == "last"),
                      m.word(1) == "night" ? within(night, date) : date);
     },
     "the week after next = 2024-W13; the night before last = 2024-03-13TNI"},
    {kDate, "the? day before|after <date>",
     [](const RuleMatch& m) {
       Meaning meaning = within(step(Origin::kNone, direction_of(m.word(2)), Grain::kDay), m[3]);
       meaning.written = {};
       return ONLY_IF(is_day(m[3]) && !m[3].written.day, meaning);
     },
     "the day after tomorrow = 2024-03-17"},
    {kDate, "<duration> from|after|before <date>", from_named,
     "a week from today = 2024-03-22; two years from now = 2026"},
    {kDate, "<duration> after|before that|this",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.after().is_digits() && !precedes_noun(m) &&
                          m.parse.words[m.atom(2).token].pos != Pos::kDet,
                      offset(kStory, direction_of(m.word(1)), m[0]));
     },
     "1990 and two years after that = 1990 1992"},
    {kDate, "<duration> hence",
     [](const RuleMatch& m) { return offset(kNow, Direction::kLater, m[0]); },
     "ten years hence = 2034"},
    {kDate, "<duration> '? s? time?", from_now, "in three days' time = 2024-03-18"},

};

}  // namespace

std::span<const Rule> relative_rules() { return kRules; }

}  // namespace thence::grammar
