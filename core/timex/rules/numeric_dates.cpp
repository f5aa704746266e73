// Rules for dates in digits alone. Part numbers, versions, scores and fractions look much like
// them, so an impossible date mostly needs a cue such as "on" or "dated" before it.
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

bool is_year(const RuleMatch& m, int element) {
  return m.width(element) == 4 && m.digits(element) >= 1000 && m.digits(element) < 2200;
}

Meaning from_elements(const RuleMatch& m, std::optional<int> year_at, int month_at,
                      std::optional<int> day_at) {
  Meaning meaning =
      fields({.grain = day_at ? Grain::kDay : Grain::kMonth, .month = m.digits(month_at)});
  meaning.written.month = m.span(month_at);
  if (day_at) {
    meaning.fields.day = m.digits(*day_at);
    meaning.written.day = m.span(*day_at);
  }
  if (year_at) {
    meaning.fields.year = m.digits(*year_at);
    meaning.written.year = m.span(*year_at);
    meaning.century_unwritten = m.width(*year_at) == 2;
  }
  return ONLY_IF(m.width(month_at) < 3 && (!day_at || m.width(*day_at) < 3), meaning);
}

bool is_believable(const RuleMatch& m, const CalendarTime& time) {
  if (exists(time)) return true;
  const bool month_fits = time.month >= 1 && time.month <= 12;
  const bool day_fits = time.day >= 1 && time.day <= 31;
  if (month_fits && day_fits && m.word(1) != ".") return true;
  return (month_fits || day_fits) && time.day < 40 && time.month < 32 && follows_date_cue(m);
}

bool follows_version_cue(const RuleMatch& m) {
  return is_one_of(m.before().text,
                   {"version", "v", "firmware", "release", "build", "section", "rule", "no", "§"});
}

// Whether this is an ISO date with one field out of range: "Due: 2020-05-61". After a noun, or a
// label such as "Ref:", it is a serial number instead.
bool is_mistyped_iso_date(const RuleMatch& m) {
  const int month = m.digits(2);
  const int day = m.digits(4);
  const Atom& before = m.before();
  const bool is_serial =
      before.is_word()
          ? is_one_of(m.parse.words[before.token].pos, {Pos::kNoun, Pos::kPropn})
          : (is_one_of(before.text, {"-", "."}) && m.atom(0).attached) ||
                is_one_of(m.before(before.text == ":" && m.before(2).text == "." ? 3 : 2).text,
                          {"number", "no", "id", "ref", "reference", "code", "serial", "part",
                           "case", "invoice", "order", "version", "build"});
  return m.word(1) == "-" && m.width(2) == 2 && m.width(4) == 2 && m.digits(0) >= 1900 &&
         month >= 1 && day >= 1 && (month <= 12 || (month <= 31 && day <= 31)) && !is_serial &&
         (m.after().text != "-" || !m.after().attached);
}

Meaning year_first(const RuleMatch& m) {
  const Meaning meaning = from_elements(m, 0, 2, 4);
  const bool padded = m.width(2) == 2 && m.width(4) == 2;
  return ONLY_IF(
      is_year(m, 0) && m.word(1) == m.word(3) &&
          (is_believable(m, meaning.fields) || is_mistyped_iso_date(m)) &&
          (m.word(1) != "." || (!follows_version_cue(m) && (padded || follows_date_cue(m)))),
      meaning);
}

// The first two numbers, as day and month in whichever order they allow.
Meaning either_order(const RuleMatch& m, std::optional<int> year_at) {
  const bool day_first = m.digits(0) > 12 && m.digits(2) <= m.digits(0);
  Meaning meaning = from_elements(m, year_at, day_first ? 2 : 0, day_first ? 0 : 2);
  meaning.order_ambiguous = m.digits(0) <= 12 && m.digits(2) <= 12 && m.digits(0) != m.digits(2) &&
                            exists(meaning.fields);
  return meaning;
}

Meaning year_last(const RuleMatch& m) {
  const Meaning meaning = either_order(m, 4);
  if (m.word(1) != m.word(3) || !is_believable(m, meaning.fields) || follows_version_cue(m))
    return {};
  if (m.width(4) != 2) return ONLY_IF(is_year(m, 4), meaning);
  // "2.3.12" is a version, and "4-4-12" a formation.
  const bool padded = m.width(0) == 2 && m.width(2) == 2;
  const bool certain = m.word(1) == "/" || follows_date_cue(m);
  if (m.word(1) == "." && !padded && !follows_date_cue(m)) return {};
  return with(
      certain && (exists(meaning.fields) || follows_date_cue(m)) ? Doubt::kNone : Doubt::kGrave,
      meaning);
}

Meaning without_year(const RuleMatch& m) {
  const Meaning meaning = either_order(m, std::nullopt);
  const bool fraction = m.digits(0) < m.digits(2) && m.width(0) == 1 &&
                        is_one_of(m.word(2), {"2", "3", "4", "8", "16", "32"});
  const bool certain =
      follows_date_cue(m) && m.after().text != "of" && (!fraction || !m.after().is_word());
  return ONLY_IF(
      exists(meaning.fields) && !m.before().is_digits() && (m.digits(0) != 24 || m.digits(2) != 7),
      with(certain ? Doubt::kNone : Doubt::kGrave, meaning));
}

Meaning compact(const RuleMatch& m) {
  const int digits = m.digits(0);
  const Meaning meaning =
      fields({.year = digits / 10000, .month = digits / 100 % 100, .day = digits % 100});
  return ONLY_IF(m.width(0) == 8 && meaning.fields.year >= 1900 && meaning.fields.year < 2100 &&
                     exists(meaning.fields),
                 with(follows_date_cue(m) ? Doubt::kNone : Doubt::kGrave, meaning));
}

// Either end of "03/2019 - 11/2020", or the start of "03/2019 - present".
bool is_in_range_of_months(const RuleMatch& m) {
  if (is_one_of(m.after().text, {"-", "to"})) {
    return m.after(2).text == "present" ||
           (m.after(2).text.size() < 3 && m.after(3).text == "/" && m.after(4).text.size() == 4);
  }
  return is_one_of(m.before().text, {"-", "to"}) && m.before(2).text.size() == 4 &&
         m.before(3).text == "/" && m.before(4).text.size() < 3;
}

constexpr Rule kRules[] = {
    {kNumericDate, "# ~-|/|. ~# ~-|/|. ~#", year_first,
     "2024-03-05 = 2024-03-05; on 2022-13-05 = 2022-13-05; 2019-14-77 = none; "
     "Due: 2020-05-61 = 2020-05-61; [1.2] - 2020-13-05 = 2020-13-05"},
    {kNumericDate, "# ~-|/|. ~# ~-|/|. ~#", year_last,
     "19/6/2020 = 2020-06-19; 15.02.22 = 2022-02-15; 2.3.12 = none; 4.31.2020 = none"},
    {kNumericDate, "# / # / #",
     [](const RuleMatch& m) { return ONLY_IF(m.width(4) == 4, year_last(m)); },
     "25 / 03 / 2021 = 2021-03-25"},
    {kNumericDate, "# ~. # ~. #",
     [](const RuleMatch& m) { return ONLY_IF(m.width(4) == 4 && m.width(0) < 3, year_last(m)); },
     "25. 03. 2021 = 2021-03-25"},
    {kNumericDate, "# ~: ~# ~: ~#",
     [](const RuleMatch& m) { return ONLY_IF(m.after().is_digits(), year_first(m)); },
     "2021:03:05 14:30:00 = 2021-03-05T14:30:00"},
    {kNumericDate, "# ~/ ~#", without_year, "on 4/22 = 2024-04-22; 24/7 = none"},
    {kNumericDate, "#", compact, "on 20161016 = 2016-10-16; 20161316 = none"},
    {kDate, "<numeric-date>", element<0>, "12/25/2020 = 2020-12-25"},
    {kDate, "# ~/ ~#",
     [](const RuleMatch& m) {
       const Meaning meaning = from_elements(m, 2, 0, std::nullopt);
       const Doubt alone = m.word(0).starts_with('0') ? Doubt::kSlight : Doubt::kGrave;
       return ONLY_IF(is_year(m, 2) && exists(meaning.fields),
                      with(is_in_range_of_months(m) ? Doubt::kNone : alone, meaning));
     },
     "06/2019 = 2019-06; 03/2019 - 11/2020 = 2019-03 2020-11"},
    {kDate, "# ~- ~#",
     [](const RuleMatch& m) {
       const Meaning meaning = from_elements(m, 0, 2, std::nullopt);
       // "2008-09" is a range of two years, not a month.
       const bool years = m.digits(2) > m.digits(0) % 100 || m.digits(0) % 100 > 80;
       return ONLY_IF(is_year(m, 0) && m.width(2) == 2 && !years && exists(meaning.fields),
                      with(Doubt::kSlight, meaning));
     },
     "2024-03 = 2024-03"},
    {kDate, "<year> ~-? ~w ~#",
     [](const RuleMatch& m) {
       return ONLY_IF(m.digits(3) <= 53,
                      merged(fields({.grain = Grain::kWeek, .part = m.digits(3)}), m[0]));
     },
     "2024-W09 = 2024-W09"},
};

}  // namespace

std::span<const Rule> numeric_date_rules() { return kRules; }

}  // namespace thence::grammar
