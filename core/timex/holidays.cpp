#include "timex/holidays.h"

#include <algorithm>

#include "calendar/period.h"
#include "calendar/weekday.h"

namespace thence::grammar {
namespace {

// The first year whose Easter was Gregorian.
constexpr int kGregorian = 1583;

std::vector<Holiday> table() {
  using enum Weekday;
  using enum Holiday::Kind;
  return {
      {"new year '? s? day?",
       "New Year's Day = 2024-01-01; New Year 2021 = 2021-01-01",
       {{1, 1, 1}},
       kSeason},
      {"new year '? s? eve", "New Year's Eve = 2023-12-31", {{1, 12, 31}}},
      {"hogmanay", "Hogmanay 1999 = 1999-12-31", {{1, 12, 31}}},
      {"mlk day", "MLK Day = 2024-01-15; MLK Day 1970 = 1970-XX-XX", {{1986, 1, 15, kMonday}}},
      {"martin luther king jr? .? day",
       "Martin Luther King Day = 2024-01-15",
       {{1986, 1, 15, kMonday}}},
      {"australia day", "Australia Day = 2024-01-26", {{1935, 1, 26}}},
      {"st|saint? valentine '? s day", "Valentine's Day = 2024-02-14", {{496, 2, 14}}},
      {"presidents '? day",
       "Presidents' Day = 2024-02-19; Presidents' Day 1965 = 1965-02-22",
       {{1879, 2, 22}, {1971, 2, 15, kMonday}}},
      {"st|saint patrick '? s? day", "St. Patrick's Day = 2024-03-17", {{461, 3, 17}}},
      {"april fool|fools '? s? day", "April Fools' Day = 2024-04-01", {{1500, 4, 1}}},
      {"earth day", "Earth Day = 2024-04-22", {{1970, 4, 22}}},
      {"anzac day", "Anzac Day = 2024-04-25; Anzac Day 1910 = 1910-XX-XX", {{1915, 4, 25}}},
      {"may day", "May Day = 2024-05-01", {{1, 5, 1}}},
      {"mother|mothers '? s? day", "Mother's Day = 2024-05-12", {{1908, 5, 8, kSunday}}, kNational},
      {"memorial day",
       "Memorial Day = 2024-05-27; Memorial Day 1950 = 1950-05-30",
       {{1868, 5, 30}, {1971, 5, 25, kMonday}},
       kNational},
      {"father|fathers '? s? day",
       "Father's Day = 2024-06-16",
       {{1910, 6, 15, kSunday}},
       kNational},
      {"juneteenth", "Juneteenth = 2024-06-19", {{1865, 6, 19}}},
      {"canada day", "Canada Day = 2024-07-01", {{1867, 7, 1}}},
      {"independence day", "Independence Day = 2024-07-04", {{1776, 7, 4}}, kGeneric},
      {"bastille day", "Bastille Day = 2024-07-14", {{1789, 7, 14}}},
      {"labor|labour day",
       "Labor Day 2021 = 2021-09-06; Labor Day 1882 = 1882-09-05",
       {{1882, 9, 5}, {1884, 9, 1, kMonday}},
       kNational},
      {"michaelmas", "Michaelmas 1850 = 1850-09-29", {{400, 9, 29}}, kSeason},
      {"columbus day",
       "Columbus Day = 2023-10-09; Columbus Day 1962 = 1962-10-12",
       {{1792, 10, 12}, {1971, 10, 8, kMonday}}},
      {"halloween", "Halloween = 2023-10-31", {{731, 10, 31}}},
      {"all saints '? day", "All Saints' Day = 2023-11-01", {{731, 11, 1}}},
      {"election day", "Election Day 2020 = 2020-11-03", {{1845, 11, 2, kTuesday}}, kGeneric},
      {"guy fawkes day|night", "Guy Fawkes Night = 2023-11-05", {{1605, 11, 5}}},
      {"armistice|remembrance '? day",
       "Armistice Day = 2023-11-11; Armistice Day 1975 = 1975-11-11",
       {{1918, 11, 11}}},
      {"veterans '? day",
       "Veterans Day = 2023-11-11; Veterans Day 1975 = 1975-10-27",
       {{1954, 11, 11}, {1971, 10, 22, kMonday}, {1978, 11, 11}}},
      // The last Thursday of November from 1863 (except in 1865 and 1869), the last but one from
      // 1939, and the fourth from 1942.
      {"thanksgiving day?",
       "last Thanksgiving = 2023-11-23; Thanksgiving 1933 = 1933-11-30; "
       "Thanksgiving 1940 = 1940-11-21; Thanksgiving 1700 = 1700-XX-XX",
       {{1863, 11, 24, kThursday},
        {1865, 12, 7},
        {1866, 11, 24, kThursday},
        {1869, 11, 18},
        {1870, 11, 24, kThursday},
        {1939, 11, 17, kThursday},
        {1942, 11, 22, kThursday}},
       kNational},
      {"black friday",
       "Black Friday = 2023-11-24; Black Friday 1869 = 1869-XX-XX",
       {{1951, 11, 23, kFriday}},
       kNational},
      {"cyber monday", "Cyber Monday = 2023-11-27", {{2005, 11, 26, kMonday}}},
      {"christmas|xmas eve", "Christmas Eve = 2023-12-24", {{336, 12, 24}}},
      {"christmas|xmas day?", "Christmas 1914 = 1914-12-25", {{336, 12, 25}}, kSeason},
      {"boxing day", "Boxing Day = 2023-12-26", {{1743, 12, 26}}},
      {"shrove tuesday", "Shrove Tuesday = 2024-02-13", {{kGregorian, 0, -47}}},
      {"mardi gras", "Mardi Gras = 2024-02-13", {{kGregorian, 0, -47}}, kSeason},
      {"ash wednesday", "Ash Wednesday = 2024-02-14", {{kGregorian, 0, -46}}},
      {"palm sunday", "Palm Sunday = 2024-03-24", {{kGregorian, 0, -7}}},
      {"maundy|holy thursday", "Maundy Thursday = 2024-03-28", {{kGregorian, 0, -3}}},
      {"good friday", "Good Friday = 2024-03-29", {{kGregorian, 0, -2}}},
      {"easter sunday|day?", "Easter 1916 = 1916-04-23", {{kGregorian, 0, 0}}, kSeason},
      {"easter monday", "Easter Monday = 2024-04-01", {{kGregorian, 0, 1}}},
      {"pentecost|whitsun|whitsunday", "Pentecost = 2024-05-19", {{kGregorian, 0, 49}}, kSeason},
  };
}

// Gauss's rule for the Gregorian calendar, in Lichtenberg's form: days after the last of February.
int easter_in_march(int year) {
  const int century = year / 100;
  const int lunar_shift = 15 + (3 * century + 3) / 4 - (8 * century + 13) / 25;
  const int solar_shift = 2 - (3 * century + 3) / 4;
  const int golden = year % 19;
  const int seed = (19 * golden + lunar_shift) % 30;
  const int full_moon = 21 + seed - (seed + golden / 11) / 29;
  const int first_sunday = 7 - (year + year / 4 + solar_shift) % 7;
  return full_moon + 7 - (full_moon - first_sunday) % 7;
}

CalendarTime day_of_march(int year, int day) {
  return shifted({.year = year, .month = 3, .day = 1}, day - 1, Grain::kDay);
}

}  // namespace

std::span<const Holiday> holidays() {
  static const std::vector<Holiday> all = table();
  return all;
}

const HolidayRule* rule_of(const Holiday& holiday, std::optional<int> year) {
  if (!year) return &holiday.rules.back();
  const auto later = std::ranges::upper_bound(holiday.rules, *year, {}, &HolidayRule::since);
  return later == holiday.rules.begin() ? nullptr : &later[-1];
}

CalendarTime date_of(const Holiday& holiday, std::optional<int> year) {
  const HolidayRule* rule = rule_of(holiday, year);
  if (!rule || (rule->month == 0 && !year)) return {.year = year};
  if (rule->month == 0) return day_of_march(*year, easter_in_march(*year) + rule->day);
  const CalendarTime first{.year = year, .month = rule->month, .day = rule->day};
  if (!rule->weekday) return first;
  const auto weekday = weekday_of(first);
  if (!weekday) return {.month = rule->month};
  return shifted(first, days_until(*weekday, *rule->weekday), Grain::kDay);
}

// Gauss's rule for the Julian calendar, and the days by which that calendar lags.
CalendarTime orthodox_date_of(const HolidayRule& rule, int year) {
  const int moon = (19 * (year % 19) + 15) % 30;
  const int to_sunday = (2 * (year % 4) + 4 * (year % 7) + 6 * moon + 6) % 7;
  const int lag = year / 100 - year / 400 - 2;
  return day_of_march(year, 22 + moon + to_sunday + lag + rule.day);
}

}  // namespace thence::grammar
