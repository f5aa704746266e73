// Ranges and lists in which one member cannot be read without the other: "3–5 May", "1914–18",
// "2 to 4 pm". Members that can stand alone are linked after they are found.
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

bool is_digits_alone(const RuleMatch& m, int element) {
  return m.parts[element].atoms.size() == 1 && m.atom(element).is_digits();
}

// Whether "from" or "between" comes first. With one, days in the wrong order still make a range, so
// that the mistake can be reported.
bool opens_range(const RuleMatch& m) {
  return m.before().text == (m.word(1) == "and" ? "between" : "from");
}

Meaning after_lone_day(const RuleMatch& m) {
  const bool opens_with_day = m[2].written.day && m[2].written.month &&
                              m[2].written.day < m[2].written.month &&
                              (m.atoms[m.parts[2].atoms.start + 1].text != "/" ||
                               (m.word(1) == "-" && m[2].written.year)) &&
                              m.atoms[m.parts[2].atoms.start + 1].text != "-";
  // A slash joins only consecutive days: "the night of 7/8 May".
  if (m.word(1) == "/" &&
      (m[2].fields.day != *m[0].fields.day + 1 || !m.atoms[m.parts[2].atoms.start + 1].is_word()))
    return {};
  const bool forward = m[0].fields.day < m[2].fields.day || m.word(1) == "-" || opens_range(m);
  const bool after_month = m.before().is_word() && m.before().capitalised && m.whole.start > 1;
  // In "Mon–Wed 9–11 May" the weekday is not that of the first day.
  const bool after_weekdays =
      weekday_named(m.before().text) && m.before(2).text == "-" && weekday_named(m.before(3).text);
  return ONLY_IF(opens_with_day && forward && m[0].fields.day <= 31 && m.atom(0).is_digits() &&
                     (after_weekdays || (!after_month && !weekday_named(m.before().text))),
                 m[2]);
}

// "Aug 23-24", with or without a year after it.
Meaning lone_last_day(const RuleMatch& m) {
  const Atom& next = m.after();
  const bool counts =
      !m.has(4) && next.is_word() &&
      (is_one_of(m.parse.words[next.token].pos, {Pos::kNoun, Pos::kAdj, Pos::kNum}) &&
       m.word(1) != "-");
  const bool forward = m[0].fields.day < m[2].fields.day ||
                       (m.word(1) == "-" && (m.atom(1).attached || m.has(4))) || opens_range(m);
  const bool month_first =
      m[0].written.month < m[0].written.day && m.atoms[m.parts[0].atoms.end - 2].text != "-";
  if (m.word(1) == "/" && m[2].fields.day != *m[0].fields.day + 1) return {};
  Meaning meaning = m[2];
  meaning.fields.month = m[0].fields.month;
  if (m.has(4)) meaning = merged(meaning, m[4]);
  return ONLY_IF(month_first && forward && !counts && m.atom(2).is_digits() && m.has(3) <= m.has(4),
                 with(m[0].doubt, meaning));
}

Meaning short_last_year(const RuleMatch& m) {
  if (m[0].form != Form::kFields || !m[0].fields.year || grain_of(m[0]) < Grain::kQuarter ||
      m[0].century_unwritten || m[0].number != 0 || !m.atom(1).attached ||
      m.atoms[m.parts[0].atoms.end - 1].span != m[0].written.year) {
    return {};
  }
  const int first = *m[0].fields.year;
  // Two full years are separate expressions, unless a slash joins consecutive ones: "1999/2000".
  if (m.width(2) > 2 && (m.word(1) != "/" || m.digits(2) != first + 1)) return {};
  const int modulus = m.width(2) == 1 ? 10 : 100;
  int last = first - first % modulus + m.digits(2) % modulus;
  // "2019–16" is a range written backwards, since 16 cannot be a month.
  const bool reversed = m.digits(2) > 12 && last < first && first - last <= 20 && m.word(1) == "-";
  if (last <= first && !reversed) last += modulus;
  Meaning meaning = fields({.grain = Grain::kYear, .year = last});
  meaning.written.year = m.span(2);
  const bool wraps_far = last / modulus != first / modulus && last - first > 25;
  return ONLY_IF(!wraps_far && (m.word(1) == "-" || last == first + 1), with(m[0].doubt, meaning));
}

// The first member, in the era and at the grain of the second: "384–322 BC".
Meaning first_in_era(const RuleMatch& m) {
  Meaning meaning =
      fields({.grain = Grain::kYear, .year = m[2].number < 0 ? year_bc(m.digits(0)) : m.digits(0)});
  meaning.written.year = m.span(0);
  return meaning;
}

Meaning first_century(const RuleMatch& m) {
  const int year = std::max((whole_number(m[0]) - 1) * 100, 1);
  return fields({.grain = Grain::kCentury, .year = m[2].number < 0 ? year_bc(year) : year});
}

// In "11 to 1 pm" the first is in the morning.
Meaning first_hour(const RuleMatch& m) {
  Meaning meaning = m[0];
  if (!meaning.am_pm_unknown || m[2].am_pm_unknown) return meaning;
  const int hour = *meaning.fields.hour % 12;
  meaning.fields.hour = hour + 12 <= m[2].fields.hour ? hour + 12 : hour;
  meaning.am_pm_unknown = false;
  return meaning;
}

Meaning after_hour(const RuleMatch& m) {
  const bool joined = m.word(1) != "and" || m.before().text == "between";
  const bool opens_with_clock = m[2].written.clock && m[2].written.clock->start == m.span(2).start;
  const bool both_clocks = !is_digits_alone(m, 0) && m.atom(0).is_digits() && m.word(1) != "or";
  const bool after_month = m.before().capitalised && m.whole.start > 1 && is_digits_alone(m, 0) &&
                           !m.before().text.ends_with("day");
  return ONLY_IF(
      joined && opens_with_clock && !after_month && m[0].am_pm_unknown && exists(m[2].fields),
      with(both_clocks && m[2].doubt == Doubt::kGrave ? Doubt::kSlight : m[2].doubt, m[2]));
}

// In "9 am to 5" the second is the next five o'clock.
Meaning last_hour(const RuleMatch& m) {
  if (!m[2].am_pm_unknown || m[0].am_pm_unknown || m[0].doubt != Doubt::kNone ||
      m.after().is_word())
    return {};
  Meaning meaning = m[2];
  const int hour = *meaning.fields.hour % 12;
  meaning.fields.hour = hour <= m[0].fields.hour && hour + 12 > m[0].fields.hour ? hour + 12 : hour;
  meaning.am_pm_unknown = false;
  return meaning;
}

bool names_days(std::string_view word) {
  return weekday_named(word) || word.ends_with("days") ||
         is_one_of(word, {"daily", "today", "tomorrow"});
}

// Bare numbers are hours after a word of opening or working: "open Monday to Friday, 9–5".
bool follows_hours_cue(const RuleMatch& m) {
  constexpr std::uint32_t kReach = 8;
  for (std::uint32_t back = 1; back <= kReach; ++back) {
    const std::string_view word = m.before(back).text;
    if (is_one_of(word,
                  {"open", "opens", "hours", "staffed", "work", "works", "worked", "working"}))
      return true;
    const bool joins_days =
        is_one_of(word, {"to", "-", "and", "through"}) && names_days(m.before(back + 1).text);
    if (!names_days(word) && !joins_days &&
        !is_one_of(word, {"from", "between", "on", "are", ",", ":"}))
      break;
  }
  return false;
}

// The second of two opening hours, as in "open 9–5". Both keep their am or pm unknown, and the
// evaluator later takes an hour before seven for the afternoon.
Meaning closing_hour(const RuleMatch& m) {
  constexpr int kEarliest = 7;
  const int opens = *m[0].fields.hour;
  const int closes = *m[2].fields.hour;
  const bool counts = m.after().text == "%" || (precedes_noun(m) && !names_days(m.after().text));
  // "Worked from 9 to 12" may give ages, but decreasing numbers, as in "from 9 to 5", must be
  // hours.
  const bool believable =
      closes < opens ? opens >= kEarliest
                     : closes > opens && (m.before().text == "open" || m.before(2).text == "open");
  Meaning meaning = m[2];
  if (closes < opens || opens < kEarliest) meaning.fields.hour = closes + 12;
  return ONLY_IF(believable && !counts && m[0].am_pm_unknown && m[2].am_pm_unknown &&
                     (m.word(1) != "and" || opens_range(m)) && follows_hours_cue(m),
                 meaning);
}

constexpr Rule kRules[] = {
    {kPair, "<day> -|/|to|and|or|through|thru|until|till|& <date>", after_lone_day,
     "3–5 May 2020 = 2020-05-03 2020-05-05; from 18 to 15 May = 2024-05-18 2024-05-15; "
     "7/8 May 1945 = 1945-05-07 1945-05-08; 13-15/03/2021 = 2021-03-13 2021-03-15",
     element<0>},
    {kPair, "<month-day> -|/|to|and|or|through|thru|until|till|& <day> ,? <year>?", lone_last_day,
     "Aug 23-24, 2021 = 2021-08-23 2021-08-24; April 5/6 = 2024-04-05 2024-04-06", element<0>},
    {kPair, "<date> -|/ ~#", short_last_year,
     "1914–18 = 1914 1918; 1986/87 = 1986 1987; 1999/2000 = 1999 2000; 2019–16 = 2019 2016",
     element<0>},
    {kPair, "# -|to|and|or <year>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m[2].number != 0 && m.atom(2).is_digits() && m.width(0) < 5 && m.digits(0) > 0, m[2]);
     },
     "384–322 BC = BC0384 BC0322", first_in_era},
    {kPair, "<ordinal> -|to|and|or <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m[2].form == Form::kFields && grain_of(m[2]) == Grain::kCentury && m[0].number < 30,
           m[2]);
     },
     "the 5th or 6th century BC = BC04 BC05", first_century},
    {kPair, "<hour>|<clock> -|to|and|or|until|till <time>", after_hour,
     "2 to 4 pm = 2024-03-15T14:00 2024-03-15T16:00", first_hour},
    {kPair, "<clock> -|to|until|till <hour>", last_hour,
     "9am to 5 = 2024-03-15T09:00 2024-03-15T17:00", element<0>},
    {kPair, "<hour> -|to|and|until|till <hour>", closing_hour,
     "open 9–5 = 2024-03-15T09:00 2024-03-15T17:00; fell from 9 to 5 = none", element<0>},
    {kPair, "<numeric-date> -|to|and|or|until <numeric-date>",
     [](const RuleMatch& m) {
       const bool led = is_one_of(m.before().text, {"from", "between"}) || follows_date_cue(m);
       // "4/20-4/22", but not "1/16-3/16".
       const bool within_month = m[0].fields.month == m[2].fields.month && m[0].fields.day > 12 &&
                                 m[0].fields.day < m[2].fields.day && m.word(1) == "-" &&
                                 !precedes_noun(m);
       return ONLY_IF(!m[0].written.year && !m[2].written.year &&
                          (m[0].fields.day > 12 || m[2].fields.day > 12),
                      with(led || within_month ? Doubt::kNone : Doubt::kGrave, m[2]));
     },
     "from 2/25 to 3/7 = 2024-02-25 2024-03-07; 4/20-4/22 = 2024-04-20 2024-04-22", element<0>},
    {kPair, "<year> - ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m[0].number > 0 && m.digits(2) > m[0].fields.year && m.width(2) < 4,
                      fields({.grain = Grain::kYear, .year = m.digits(2)}));
     },
     "AD 15–16 = 0015 0016", element<0>},
    {kPair, "<weekday> - <weekday>",
     [](const RuleMatch& m) { return ONLY_IF(m.atom(0).capitalised, sure(m[2])); },
     "Fri–Sun = 2024-03-15 2024-03-17", element<0>},
};

}  // namespace

std::span<const Rule> pair_rules() { return kRules; }

}  // namespace thence::grammar
