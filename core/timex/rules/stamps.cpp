// Dates and times as programs, forms and labels print them: "14JUN24", "20210305T143000Z".
#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning short_year(const RuleMatch& m, int element) {
  Meaning year = fields({.grain = Grain::kYear, .year = m.digits(element)});
  year.century_unwritten = true;
  year.written.year = m.span(element);
  return ONLY_IF(m.width(element) == 2, year);
}

// A day and a month in either order and a two-digit year, with the same separator twice:
// "26-Feb-87".
Meaning with_short_year(const RuleMatch& m) {
  const Meaning year = short_year(m, 4);
  const Meaning date = merged(merged(m[0], m[2]), year);
  return ONLY_IF(year.is_placed() && m.word(1) == m.word(3) && (m.has(1) || exists(date.fields)),
                 date);
}

Meaning stamped(Meaning time, const Meaning& date) {
  time.am_pm_unknown = false;
  return ONLY_IF(time.written.clock && is_day(date) && date.written.year, within(time, date));
}

Meaning packed(const RuleMatch& m) {
  const bool seconds = m.width(2) == 6;
  if (m.width(2) > 6) return {};
  const int digits = m.digits(2) * (seconds ? 1 : 100);
  CalendarTime time = m[0].fields;
  time.grain = seconds ? Grain::kSecond : Grain::kMinute;
  time.hour = digits / 10000;
  time.minute = digits / 100 % 100;
  if (seconds) time.second = digits % 100;
  time.utc_offset = m[3].fields.utc_offset;
  return ONLY_IF(m.width(0) == 8 && (seconds || m.width(2) == 4) && exists(time), fields(time));
}

constexpr Rule kRules[] = {
    {kDate, "<day> ~-|/? ~<month> ~-|/? ~#", with_short_year,
     "26-Feb-87 = 1987-02-26; 14JUN21 = 2021-06-14"},
    {kDate, "<month> ~-|/ ~<day> ~-|/ ~#", with_short_year, "Mar-05-21 = 2021-03-05"},
    {kDate, "<numeric-date> <weekday>",
     [](const RuleMatch& m) {
       // "2024-03-12 Sun Ltd" and "2024-03-12 Friday's notes" name no weekday of that date.
       const bool runs_on = m.after().is_word() || m.after().text == "'";
       return ONLY_IF(m.width(0) == 4 && m.atom(1).capitalised && !runs_on,
                      sure(also_written(m[0], m[1].written)));
     },
     "2024-03-12 Tue 10:00 = 2024-03-12T10:00"},
    {kTime, "<numeric-date> ~t ~# ~<zone>?", packed, "20210305T143000Z = 2021-03-05T14:30:00Z"},
    {kTime, "<date> ~: ~<time>", [](const RuleMatch& m) { return stamped(m[2], m[0]); },
     "05/Mar/2021:14:30:00 +0100 = 2021-03-05T14:30:00+01:00"},
    {kTime, "<weekday>? <month-day> <time> <year>",
     [](const RuleMatch& m) {
       return ONLY_IF(m.has(0) || m[2].fields.second,
                      stamped(m[2], also_written(merged(m[1], m[3]), m[0].written)));
     },
     "Fri Mar 5 09:30:00 UTC 2021 = 2021-03-05T09:30:00Z"},
    {kDate, "# ~q|h ~#",
     [](const RuleMatch& m) {
       const bool half = m.word(1) == "h";
       const Meaning year = short_year(m, 2);
       const Meaning part =
           fields({.grain = half ? Grain::kHalfYear : Grain::kQuarter, .part = m.digits(0)});
       return ONLY_IF(year.is_placed() && m.atom(1).capitalised && m.digits(0) >= 1 &&
                          m.digits(0) <= (half ? 2 : 4),
                      merged(part, year));
     },
     "3Q23 = 2023-Q3; 1H22 = 2022-H1"},
};

}  // namespace

std::span<const Rule> stamp_rules() { return kRules; }

}  // namespace thence::grammar
