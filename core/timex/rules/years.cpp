// Years and their parts and multiples: seasons, quarters, fiscal years, decades, centuries, eras.
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning year(int value, Span written) {
  Meaning meaning = fields({.grain = Grain::kYear, .year = value});
  meaning.written.year = written;
  return meaning;
}

Meaning without_century(Meaning meaning) {
  meaning.century_unwritten = true;
  return meaning;
}

// An era's number is 1 for AD and -1 for BC. The meaning stores it so that the other end of a range
// can share it.
Meaning in_era(Meaning meaning, const Meaning& era) {
  if (era.number < 0 && meaning.fields.year) {
    meaning.fields.year = year_bc(std::max(*meaning.fields.year, 1));
  }
  meaning.number = era.number;
  meaning.century_unwritten = false;
  return sure(std::move(meaning));
}

Meaning era(const RuleMatch& m) {
  const bool capitals = m.atom(0).capitalised || m.word(0).find('.') != std::string_view::npos;
  return ONLY_IF(capitals || m.word(0).starts_with('b'),
                 number(m.word(0).starts_with('b') ? -1 : 1));
}

// "Nineteen ninety-six", "nineteen oh five".
Meaning spoken_year(const RuleMatch& m) {
  const bool ends_year = m.word(1) == "oh" ? is_between(m[2], 1, 9) : is_between(m[2], 10, 99);
  if (!m.atom(0).is_word() || !m.atom(2).is_word() || !is_between(m[0], 17, 20) || !ends_year)
    return {};
  return with(Doubt::kSlight, year(whole_number(m[0]) * 100 + whole_number(m[2]), m.span()));
}

// A three-digit year with no era: "in 793". Only the preposition distinguishes it from other
// numbers.
Meaning early_year(const RuleMatch& m) {
  const bool has_cue =
      is_one_of(m.before().text, {"in", "year", "since", "until", "circa", "ca", "by", "from"}) ||
      (m.before().text == "c" && !m.before().capitalised && m.before(2).text != ",") ||
      (is_one_of(m.before().text, {"-", "to", "and"}) && m.before(2).text.size() == 3 &&
       m.before(2).is_digits() && is_one_of(m.before(3).text, {"in", "from", "between"}));
  const Atom& next = m.after();
  const bool counts =
      precedes_noun(m) ||
      (next.is_word() && is_one_of(m.parse.words[next.token].pos, {Pos::kAdj, Pos::kNum}));
  return ONLY_IF(m.width(0) == 3 && m.digits(0) >= 100 && has_cue && !counts && next.text != "of",
                 with(Doubt::kGrave, year(m.digits(0), m.span())));
}

Meaning part_of_year(Grain grain, int part) { return fields({.grain = grain, .part = part}); }

Meaning season(const RuleMatch& m) {
  const int part =
      m.word(1) == "fall" ? 3 : position_in(m.word(1), {"spring", "summer", "autumn", "winter"});
  const bool common_word = is_one_of(m.word(1), {"spring", "fall"});
  const bool has_cue = is_one_of(m.before().text, {"in", "during", "by", "until", "since"}) &&
                       m.after().text != "of";
  const Doubt doubt = has_cue && !precedes_noun(m)      ? Doubt::kNone
                      : common_word || precedes_noun(m) ? Doubt::kGrave
                                                        : Doubt::kSlight;
  // "For a single winter" refers to no particular winter.
  const bool is_any =
      !m.has(0) && !precedes_noun(m) && m.after().text != "of" &&
      (m.before().text == "a" ||
       (m.before(2).text == "a" && m.parse.words[m.before().token].pos == Pos::kAdj));
  if (is_any) return {};
  // "The fall of Budapest" is not a season.
  return ONLY_IF(m.word(1) != "fall" || m.after().text != "of" || !m.after(2).is_word() ||
                     is_one_of(m.after(3).text, {"year", "same", "following"}),
                 with(doubt, part_of_year(Grain::kSeason, part)));
}

Meaning quarter_or_half(const RuleMatch& m) {
  const bool half = m.word(5) == "half";
  const int count = half ? 2 : 4;
  const int part = m[3].form == Form::kNumber ? whole_number(m[3]) : count;
  // "The last quarter" means the previous one unless "of" follows, and "the second half" may be
  // part of a match.
  const bool needs_year = m[3].form != Form::kNumber;
  return ONLY_IF(part <= count && m.has(1) >= m.has(2) && (!needs_year || m.after().text == "of"),
                 with(half || needs_year ? Doubt::kGrave : Doubt::kSlight,
                      part_of_year(half ? Grain::kHalfYear : Grain::kQuarter, part)));
}

Meaning decade(const RuleMatch& m) {
  const int first = m.digits(2);
  Meaning meaning = fields({.grain = Grain::kDecade, .year = first});
  if (first % 10 != 0) return {};
  // "The 1800s" is a century, but "the 2000s" a decade.
  if (first % 100 == 0 && first < 1900 && first > 0) meaning.fields.grain = Grain::kCentury;
  if (m.width(2) == 4) return ONLY_IF(first >= (m.has(0) ? 1000 : 1100) && first < 2200, meaning);
  if (m.width(2) == 3) return ONLY_IF(m.has(0), with(Doubt::kGrave, meaning));
  // "In her 20s" and "the low 80s" are not decades.
  const bool led = m.has(0) || m.has(1) ||
                   is_one_of(m.before().text, {"early", "late", "-", "mid"}) ||
                   (m.before(2).text == "s" && m.before(2).attached);
  const bool owned = is_one_of(m.before(2).text, {"his", "her", "their", "my", "your", "our"});
  return ONLY_IF(m.width(2) == 2 && led && !owned,
                 with(m.has(1) ? Doubt::kNone : Doubt::kSlight, without_century(meaning)));
}

Meaning spelt_decade(const RuleMatch& m) {
  const int tens = position_in(m.word(2), {"twenties", "thirties", "forties", "fifties", "sixties",
                                           "seventies", "eighties", "nineties"});
  Meaning meaning = fields({.grain = Grain::kDecade, .year = (tens + 1) * 10});
  if (m.has(1)) *meaning.fields.year += m.word(1) == "nineteen" ? 1900 : 1800;
  meaning.century_unwritten = !m.has(1);
  const bool led = m.has(0) || m.has(1) ||
                   (is_one_of(m.before().text, {"early", "late"}) && m.before(2).text == "the");
  return ONLY_IF(led, with(Doubt::kSlight, meaning));
}

Meaning century(const RuleMatch& m) {
  const bool hundred = m.word(3).starts_with('c');
  return ONLY_IF(is_between(m[1], 1, hundred ? 40 : 12),
                 fields({.grain = hundred ? Grain::kCentury : Grain::kMillennium,
                         .year = std::max((whole_number(m[1]) - 1) * (hundred ? 100 : 1000), 1)}));
}

Meaning fiscal(const RuleMatch& m) {
  if (m[3].form == Form::kFields) return sure(m[3]);
  return ONLY_IF(m.width(3) == 2 && m.word(0) == "fy",
                 without_century(year(m.digits(3), m.span(3))));
}

constexpr Rule kRules[] = {
    {kYear, "#",
     [](const RuleMatch& m) {
       const Doubt doubt =
           m.digits(0) >= 1500 && m.digits(0) <= 2100 ? Doubt::kSlight : Doubt::kGrave;
       return ONLY_IF(m.width(0) == 4 && m.digits(0) >= 1000 && m.digits(0) < 2500,
                      with(doubt, year(m.digits(0), m.span())));
     },
     "1974 = 1974; 4471 = none; v2024.1 = none"},
    {kYear, "' ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m.width(1) == 2 &&
               (!m.atom(0).attached || m.before().text == "-" || m.before(2).text == "q") &&
               m.after().text != "'",
           with(Doubt::kSlight, without_century(year(m.digits(1), m.span(1)))));
     },
     "March '98 = 1998-03"},
    {kYear, "<number> -|oh? <number>", spoken_year, "nineteen ninety-six = 1996"},
    {kYear, "<number>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.atom(0).is_word() && is_between(m[0], 1500, 2099) && m.whole.size() > 1,
                      with(Doubt::kGrave, year(whole_number(m[0]), m.span())));
     },
     "the year two thousand = 2000"},
    {kEra, "bc|b.c|bce|b.c.e|ad|a.d|ce|c.e", era, "44 B.C. = BC0044"},
    {kYear, "<number> <era>",
     [](const RuleMatch& m) {
       return ONLY_IF(is_between(m[0], 1, m[1].number < 0 ? 29999 : 9999),
                      in_era(year(whole_number(m[0]), m.span(0)), m[1]));
     },
     "264 BC = BC0264; 10,000 BC = BC10000; 15 March 44 BC = BC0044-03-15"},
    {kYear, "<era> #",
     [](const RuleMatch& m) {
       return ONLY_IF(m[0].number > 0 && m.width(1) < 5 && m.digits(1) > 0,
                      in_era(year(m.digits(1), m.span(1)), m[0]));
     },
     "AD 79 = 0079"},
    {kDate, "<year>", element<0>, "2012 = 2012"},
    {kDate, "#", early_year, "in 793 = 0793"},
    {kDate, "<month-day> ,? #",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m.width(2) == 3 && m.digits(2) >= 100 &&
               (m.has(1) ? !m.after().is_word() && m.after().text != "-" : m.atom(0).is_digits()) &&
               m.parse.words[m.after().token].penn != Penn::kNns,
           merged(m[0], year(m.digits(2), m.span(2))));
     },
     "8 June 793 = 0793-06-08"},
    {kDate, "the? <year> fiscal|financial|calendar|tax year",
     [](const RuleMatch& m) { return sure(m[1]); }, "the 1988 financial year = 1988"},
    {kDate, "the year <year>", [](const RuleMatch& m) { return sure(m[2]); },
     "the year 2000 = 2000"},
    {kYear, "fiscal|financial|calendar|fy year? -? <year>|#", fiscal,
     "fiscal 1989 = 1989; Q1 FY24 = 2024-Q1"},

    {kPartOfYear, "the? spring|summer|autumn|fall|winter", season, "the summer of 1941 = 1941-SU"},
    {kPartOfYear, "the? fiscal? -? <ordinal>|last|latter|final -|fiscal? quarter|qtr|half",
     quarter_or_half, "4th qtr = 2023-Q4; the latter half of 1950 = 1950-H2"},
    {kPartOfYear, "q|h ~#",
     [](const RuleMatch& m) {
       const bool half = m.word(0) == "h";
       return ONLY_IF(m.width(1) == 1 && m.digits(1) >= 1 && m.digits(1) <= (half ? 2 : 4),
                      with(half ? Doubt::kGrave : Doubt::kSlight,
                           part_of_year(half ? Grain::kHalfYear : Grain::kQuarter, m.digits(1))));
     },
     "Q3 2019 = 2019-Q3"},
    {kPartOfYear, "# ~q",
     [](const RuleMatch& m) {
       return ONLY_IF(m.width(0) == 1 && m.digits(0) >= 1 && m.digits(0) <= 4,
                      with(Doubt::kSlight, part_of_year(Grain::kQuarter, m.digits(0))));
     },
     "2Q 2020 = 2020-Q2"},
    {kPartOfYear, "week #",
     [](const RuleMatch& m) {
       return ONLY_IF(m.digits(1) >= 1 && m.digits(1) <= 53 &&
                          is_one_of(m.before().text,
                                    {"in", "for", "of", "during", "calendar", "until", "by", ""}),
                      with(Doubt::kGrave, part_of_year(Grain::kWeek, m.digits(1))));
     },
     "week 10 of 2019 = 2019-W10"},
    {kDate, "<part-of-year>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           grain_of(m[0]) == Grain::kSeason || m.after().text != "of" || m[0].doubt < Doubt::kGrave,
           m[0]);
     },
     "the first quarter = 2024-Q1"},
    {kDate, "<part-of-year> of|,|-? <year>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(1) != "," || m[0].doubt < Doubt::kGrave, merged(m[0], m[2]));
     },
     "spring 2004 = 2004-SP"},
    {kDate, "the? <year> -? <part-of-year>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.word(3) != "the" && m.word(3) != "fall", merged(m[3], m[1]));
     },
     "the 1988 third quarter = 1988-Q3; 2019-Q1 = 2019-Q1"},
    {kDate, "<date> '? s? <part-of-year>",
     [](const RuleMatch& m) {
       const bool compared =
           m.before().text != "a" &&
           is_one_of(m.atoms[m.parts[0].atoms.end - 1].text, {"ago", "earlier"}) &&
           !m[0].written.amount;
       Meaning year = m[0];
       year.written.unit = m.span(0);
       return ONLY_IF(grain_of(year) == Grain::kYear && (m.has(2) || compared), within(m[3], year));
     },
     "last year's third quarter = 2023-Q3"},

    {kDate, "<amount> springs|summers|autumns|winters ago",
     [](const RuleMatch& m) {
       Meaning years = m[0];
       years.period.unit = Grain::kYear;
       Meaning meaning = within(
           part_of_year(Grain::kSeason,
                        position_in(m.word(1), {"springs", "summers", "autumns", "winters"})),
           offset(Origin::kDocumentDate, Direction::kEarlier, years));
       meaning.written = {};
       return with(Modifier::kAbout, meaning);
     },
     "two summers ago = 2022-SU"},

    {kDate, "the? '? # ~'? ~s", decade,
     "the 1990s = 199; the '80s = 198; the 1800s = 18; in her 20s = none"},
    {kDate,
     "the? eighteen|nineteen? "
     "twenties|thirties|forties|fifties|sixties|seventies|eighties|nineties",
     spelt_decade, "the nineties = 199"},
    {kDate, "the? <ordinal> -? century|centuries|millennium", century,
     "the 19th century = 18; the third millennium = 2"},
    {kDate, "the <ordinal> -? c|cent",
     [](const RuleMatch& m) {
       const bool cut_short = m.parse.text[m.span(3).end - 1] == '.' || m.after().text == ".";
       return ONLY_IF(cut_short && m.atom(1).is_digits(), century(m));
     },
     "the 12th c. = 11"},
    {kDate, "the? x|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx|xxi ~th? century",
     [](const RuleMatch& m) {
       const int past_ninth = position_in(m.word(1), {"x", "xi", "xii", "xiii", "xiv", "xv", "xvi",
                                                      "xvii", "xviii", "xix", "xx", "xxi"});
       return fields({.grain = Grain::kCentury, .year = (past_ninth + 8) * 100});
     },
     "the XIX century = 18"},
    {kDate, "<date> <era>",
     [](const RuleMatch& m) {
       return ONLY_IF(
           m[0].form == Form::kFields && grain_of(m[0]) > Grain::kYear && m[0].number == 0,
           in_era(m[0], m[1]));
     },
     "the 6th century BC = BC05; the 230s BC = BC023"},
};

}  // namespace

std::span<const Rule> year_rules() { return kRules; }

}  // namespace thence::grammar
