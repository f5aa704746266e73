// Dates in words: months, days of the month and weekdays, alone and together.
#include "calendar/english_names.h"
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

// The highest day that counts as a typo: "March 38th" is still a date, but "March 75" is not.
constexpr int kLastMistakenDay = 39;

Meaning month(const RuleMatch& m) {
  Meaning meaning = fields({.grain = Grain::kMonth, .month = month_named(m.word(0))});
  meaning.written.month = m.span();
  const bool common_word = is_one_of(m.word(0), {"may", "march", "mar", "august"});
  const bool cut_short = m.width(0) == 3 && m.word(0) != "may";
  return with((common_word || cut_short) && !m.atom(0).capitalised ? Doubt::kGrave : Doubt::kSlight,
              meaning);
}

Meaning weekday(const RuleMatch& m) {
  Meaning meaning = fields({.weekday = weekday_named(m.word(0))});
  meaning.written.weekday = m.span();
  meaning.written.named_weekday = meaning.fields.weekday;
  if (m.word(0).ends_with("day")) return meaning;
  const bool common_word = is_one_of(m.word(0), {"sat", "sun", "wed", "mon"});
  return with(common_word ? Doubt::kGrave : Doubt::kSlight, meaning);
}

Meaning day(const RuleMatch& m, int most) {
  Meaning meaning = fields({.day = whole_number(m[0])});
  meaning.written.day = m.span();
  return ONLY_IF(is_between(m[0], 1, most), meaning);
}

bool is_ordinal(const RuleMatch& m, int element) {
  const std::string_view last = m.atoms[m.parts[element].atoms.end - 1].text;
  return last.ends_with("st") || last.ends_with("nd") || last.ends_with("rd") ||
         last.ends_with("th");
}

// Joins a month and a day, but not in "5 may be enough" or "in March 20 people left".
Meaning month_and_day(const RuleMatch& m, int month_at, int day_at) {
  const Meaning meaning = merged(m[month_at], m[day_at]);
  const bool ordinal = is_ordinal(m, day_at);
  const bool spelt = m.atom(day_at).is_word();
  // "Her second march" lacks the "of" that a date would have.
  const bool plain_word =
      m[month_at].doubt == Doubt::kGrave && m.atoms[m.whole.end - 2].text != "of";
  if (spelt && day_at < month_at && (!ordinal || plain_word)) return {};
  const bool day_last = month_at < day_at;
  const Atom& next = m.after();
  const bool counts =
      day_last && (is_one_of(next.text, {"%", "percent", "pct", "million", "billion", "mln", "per",
                                         "quarter", "qtr", "half"}) ||
                   (!ordinal && next.is_word() && m.parse.words[next.token].penn == Penn::kNns &&
                    (m.before().text == "in" || meaning.fields.day > 31)));
  // "14 August-24 August" holds two dates.
  const bool bridges = m.word(1) == "-" && month_named(day_last ? next.text : m.before().text);
  if (counts || bridges) return {};
  if (m[month_at].doubt == Doubt::kGrave && !ordinal &&
      is_one_of(m.word(month_at), {"may", "march", "mar"})) {
    const bool verb =
        is_one_of(m.parse.words[m.atom(month_at).token].pos, {Pos::kAux, Pos::kVerb}) &&
        m.after().is_word();
    return ONLY_IF(exists(meaning.fields) && (!verb || m.before().text == "on"),
                   with(follows_date_cue(m) ? Doubt::kNone : Doubt::kGrave, meaning));
  }
  const bool doubtful =
      (spelt && !m.atom(day_at).capitalised && (!ordinal || m[month_at].doubt == Doubt::kGrave)) ||
      (!ordinal && meaning.fields.day > 32);
  return with(doubtful && !follows_date_cue(m) ? Doubt::kGrave : Doubt::kNone, meaning);
}

Meaning with_weekday(const Meaning& date, const Meaning& weekday) {
  return ONLY_IF(is_day(date) && !date.written.weekday, sure(also_written(date, weekday.written)));
}

// Between a month and a year, any two digits count as a mistyped day: "May 61, 2020".
Meaning mistyped_day(const RuleMatch& m, int month_at, int day_at, int year_at) {
  Meaning day = fields({.day = m.digits(day_at)});
  day.written.day = m.has(day_at + 1) ? m.span(day_at).joined(m.span(day_at + 1)) : m.span(day_at);
  // A day before the month needs a cue, since "Issue 61 May 2020" has no day.
  const bool follows_cue = month_at < day_at || m.has(day_at + 1) || follows_date_cue(m) ||
                           weekday_named(m.before(m.before().text == "," ? 2 : 1).text);
  return ONLY_IF(m.width(day_at) == 2 && m.digits(day_at) > kLastMistakenDay && follows_cue &&
                     m.atom(month_at).capitalised && m.width(year_at) == 4 &&
                     m[year_at].doubt != Doubt::kGrave,
                 merged(merged(m[month_at], day), m[year_at]));
}

// "The 5th", where no noun follows.
Meaning lone_day(const RuleMatch& m) {
  const Atom& next = m.after();
  const bool before_noun = next.is_word() && !is_one_of(m.parse.words[next.token].pos,
                                                        {Pos::kAdp, Pos::kCconj, Pos::kSconj,
                                                         Pos::kDet, Pos::kPron, Pos::kAux});
  // "From the first to the fifteenth of June".
  const auto names_month = [&](std::uint32_t at) {
    return m.after(at).text == "of" && month_named(m.after(at + 1).text);
  };
  const bool opens_range = is_one_of(m.before().text, {"from", "between"}) &&
                           is_one_of(next.text, {"to", "and", "until", "through"}) &&
                           m.after(2).text == "the" &&
                           (names_month(4) || names_month(5) || names_month(6));
  const bool certain = opens_range || (m.atom(1).is_digits() && follows_date_cue(m));
  return ONLY_IF(is_ordinal(m, 1) && m[1].fields.day <= 31 && !before_noun && next.text != "of" &&
                     next.text != "-" &&
                     (m.atom(1).is_digits() || follows_date_cue(m) || opens_range),
                 with(certain ? Doubt::kNone : Doubt::kGrave, m[1]));
}

Meaning nth(int position, Meaning part, const Meaning& whole) {
  part.form = Form::kNth;
  part.number = position;
  part.written = {};
  Meaning meaning = within(part, whole);
  meaning.written = {};
  return ONLY_IF(grain_of(whole) > grain_of(part), meaning);
}

int position(const RuleMatch& m, int element) {
  return m[element].form == Form::kNumber ? whole_number(m[element]) : -1;
}

constexpr Rule kRules[] = {
    {kMonth,
     "january|february|march|april|may|june|july|august|september|october|november|december|jan|"
     "feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec",
     month, "February = 2024-02"},
    {kWeekday,
     "monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|tues|wed|weds|thu|thur|"
     "thurs|fri|sat|sun",
     weekday, "Thursday = 2024-03-14"},
    {kDay, "<number>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.atom(0).is_word() || (m.width(0) < 3 && m.whole.size() == 1),
                      day(m, kLastMistakenDay));
     },
     "June Five = 2024-06-05"},
    {kDay, "<ordinal>", [](const RuleMatch& m) { return day(m, kLastMistakenDay); },
     "March 38th = 2024-03-38"},

    {kMonthDay, "<month> -|/|the? <day>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(1) != "-" || m.atom(1).attached, month_and_day(m, 0, 2));
     },
     "Nov. 16, 1989 = 1989-11-16; March 20 percent = 2024-03"},
    {kDate, "<month> , <day> , <year>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.width(4) == 4, sure(merged(month_and_day(m, 0, 2), m[4])));
     },
     "April, 26, 2016 = 2016-04-26"},
    {kMonthDay, "<day> -|/|.? <month>",
     [](const RuleMatch& m) {
       return ONLY_IF(!m.has(1) || m.atom(1).attached, month_and_day(m, 2, 0));
     },
     "5 March = 2024-03-05"},
    {kMonthDay, "the? <day> day? of? <month>",
     [](const RuleMatch& m) {
       // "On 3 and 4 of May".
       const bool follows_day = is_one_of(m.before().text, {"and", "to", "-"}) &&
                                m.before(2).is_digits() &&
                                is_one_of(m.before(3).text, {"on", "from", "between"});
       return ONLY_IF(is_ordinal(m, 1) || (m.has(3) && (follows_date_cue(m) || follows_day)),
                      month_and_day(m, 4, 1));
     },
     "the 2nd of December, 2021 = 2021-12-02; 5th day of May 2020 = 2020-05-05"},

    {kDate, "<month>|<weekday>|<month-day>", element<0>, "31 April = 2024-04-31"},
    {kDate, "<month-day> ,|of|in|-|/|.? <year>",
     [](const RuleMatch& m) {
       // A round number before a plural is a count, not a year: "on March 4 1500 people left".
       const int year = m[2].fields.year.value_or(0);
       if (year % 100 == 0 && year != 1900 && year != 2000 && m.before().text != "the" &&
           m.after().is_word() && m.parse.words[m.after().token].penn == Penn::kNns)
         return Meaning{};
       // "5 March - 2024" may be a range.
       return ONLY_IF(m.word(1) != "-" || m.atoms[m.whole.start + 1].text == "-" ||
                          m.atoms[m.whole.start + 2].text == "-",
                      merged(m[0], m[2]));
     },
     "March 5, 2024 = 2024-03-05; 17/Aug/2022 = 2022-08-17; Oct-27-2021 = 2021-10-27"},
    {kDate, "<month> # ~st|nd|rd|th? ,? <year>",
     [](const RuleMatch& m) { return mistyped_day(m, 0, 1, 4); }, "May 61, 2020 = 2020-05-61"},
    {kDate, "# ~st|nd|rd|th? <month> ,? <year>",
     [](const RuleMatch& m) { return mistyped_day(m, 2, 0, 4); },
     "on 61 May 2020 = 2020-05-61; issue 61 May 2020 = 2020-05"},
    {kDate, "<year> -|/|,? <month-day>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.atom(2).is_word() && (m.has(1) ? m.word(1) != "," && m.atom(2).attached
                                                       : m.before().text != "in"),
                      merged(m[2], m[0]));
     },
     "2020/Sep/23 = 2020-09-23"},
    {kDate, "<month> ,|of|-|/? <year>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(1) != "-" || m.atom(1).attached, merged(m[0], m[2]));
     },
     "August 2017 = 2017-08; May of 1968 = 1968-05"},
    {kDate, "the month of <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[3].written.month && grain_of(m[3]) == Grain::kMonth, sure(m[3]));
     },
     "the month of May = 2024-05"},
    {kDate, "<month>|<month-day>|<part-of-year>|<holiday> ,|of|in? <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[2].form == Form::kOffset && grain_of(m[2]) == Grain::kYear &&
                          !m[2].written.amount && m.word(1) != "," &&
                          m[2].modifier == Modifier::kNone,
                      within(m[0], m[2]));
     },
     "June 5 last year = 2023-06-05; the spring of next year = 2025-SP"},
    {kDate, "last|next year in <month>|<part-of-year>",
     [](const RuleMatch& m) {
       const Direction direction = m.word(0) == "last" ? Direction::kEarlier : Direction::kLater;
       return ONLY_IF(!m.after().is_digits() && m.before().text != "the",
                      within(m[3], step(Origin::kDocumentDate, direction, Grain::kYear)));
     },
     "next year in June = 2025-06"},
    {kDate, "the <day>", lone_day, "on the 18th = 2024-03-18; the second drawer = none"},
    {kDate, "the? <day> day? of <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           is_ordinal(m, 1) && m[4].form == Form::kOffset && grain_of(m[4]) == Grain::kMonth,
           within(m[1], m[4]));
     },
     "the 15th of next month = 2024-04-15"},

    {kDate, "<weekday> ,? <date>",
     [](const RuleMatch& m) {
       // In "Monday to Friday, 2 September", Friday ends a range and is not the date's weekday.
       const bool ends_range =
           is_one_of(m.before().text, {"to", "-", "through"}) && weekday_named(m.before(2).text);
       return ONLY_IF(m[2].written.day && m[2].written.month && m[2].modifier == Modifier::kNone &&
                          !ends_range,
                      with_weekday(m[2], m[0]));
     },
     "Monday, 5 March 2024 = 2024-03-05"},
    {kDate, "<weekday> ,? <numeric-date>",
     [](const RuleMatch& m) { return with_weekday(m[2], m[0]); }, "Friday 3/22 = 2024-03-22"},
    {kDate, "<weekday> ,? the? <day>",
     [](const RuleMatch& m) {
       const bool ends =
           !m.has(1) && !m.after().is_word() && !is_one_of(m.after().text, {":", "-", "%"});
       const bool opens_range = is_one_of(m.after().text, {"-", "to", "until", "and"}) &&
                                weekday_named(m.after(2).text) && m.after(3).is_digits();
       return ONLY_IF(
           m[3].fields.day <= 31 &&
               (is_ordinal(m, 3) ? (m.has(2) || m.atom(3).is_digits()) && !precedes_noun(m)
                                 : m.atom(3).is_digits() &&
                                       (opens_range || (ends && m[0].doubt == Doubt::kNone))),
           with_weekday(m[3], m[0]));
     },
     "Wednesday the 13th = 2024-03-13; Mon 3 - Fri 7 June = 2024-06-03 2024-06-07"},
    {kDate, "this|last|next coming|past? <weekday> ,? <month-day>",
     [](const RuleMatch& m) { return with_weekday(m[4], m[2]); },
     "this coming Sunday, March 17 = 2024-03-17"},
    {kDate, "<date>|<numeric-date> ( a? <weekday> )",
     [](const RuleMatch& m) { return with_weekday(m[0], m[3]); }, "3/22 (Fri) = 2024-03-22"},
    {kDate, "<weekday> ( <date> )",
     [](const RuleMatch& m) {
       return ONLY_IF(m[2].written.day && m[2].written.month, with_weekday(m[2], m[0]));
     },
     "Thursday (9 March 2023) = 2023-03-09"},
    {kDate, "<month-day> ,? in the year of? our? lord? <year>",
     [](const RuleMatch& m) { return ONLY_IF(m.has(5) == m.has(7), sure(merged(m[0], m[8]))); },
     "the ninth day of May in the year two thousand and six = 2006-05-09"},
    {kDate, "<date> , a <weekday>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[0].written.day && !m.after().is_word(), with_weekday(m[0], m[3]));
     },
     "4 June 1927, a Monday = 1927-06-04"},
    {kDate, "<weekday> of? <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(m[2].form == Form::kOffset && grain_of(m[2]) == Grain::kWeek,
                      within(m[0], m[2]));
     },
     "Tuesday of next week = 2024-03-19"},
    {kDate, "<date> on? <weekday>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m[0].form == Form::kOffset && grain_of(m[0]) == Grain::kWeek && !m[0].written.amount,
           within(m[2], m[0]));
     },
     "next week on Tuesday = 2024-03-19"},

    {kDate, "the? <ordinal>|last|final <weekday> of|in <date>",
     [](const RuleMatch& m) {
       return ONLY_IF(position(m, 1) <= 5, nth(position(m, 1), m[2], m[4]));
     },
     "the first Monday of next month = 2024-04-01; the last Friday in May = 2024-05-31"},
    {kDate, "the? <ordinal>|last|final day|week|weekend|month|decade of|in <date>",
     [](const RuleMatch& m) {
       constexpr std::array kGrains{Grain::kDay, Grain::kWeek, Grain::kWeekend, Grain::kMonth,
                                    Grain::kDecade};
       const Grain grain =
           kGrains[position_in(m.word(2), {"day", "week", "weekend", "month", "decade"}) - 1];
       const bool names_day =
           grain == Grain::kDay && position(m, 1) > 0 && grain_of(m[4]) == Grain::kMonth;
       return ONLY_IF(!names_day && (m.has(0) || m.word(3) == "of"),
                      nth(position(m, 1), fields({.grain = grain}), m[4]));
     },
     "the first week of 2019 = 2019-W01; the last day of February = 2024-02-29"},
    {kDate, "the? second|next -? to? -? last day|<weekday> of|in <date>",
     [](const RuleMatch& m) { return nth(-2, fields(m[6].fields), m[8]); },
     "the second to last day of April = 2024-04-29; the second-last Friday in May = 2024-05-24"},
    {kDate, "the? week|weekend of|beginning|commencing|starting|ending|ended on? <date>",
     [](const RuleMatch& m) {
       const Grain grain = m.word(1) == "week" ? Grain::kWeek : Grain::kWeekend;
       Meaning meaning = within(step(Origin::kNone, Direction::kSame, grain), m[4]);
       meaning.written = {};
       return ONLY_IF(is_day(m[4]) && exists(m[4].fields), meaning);
     },
     "the week of March 4 = 2024-W10"},
};

}  // namespace

std::span<const Rule> date_rules() { return kRules; }

}  // namespace thence::grammar
