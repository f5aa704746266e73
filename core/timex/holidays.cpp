#include "timex/holidays.h"

#include "calendar/period.h"

namespace thence::grammar {
namespace {

constexpr bool kNational = true;

constexpr Holiday kHolidays[] = {
    {"new year '? s? day?", "New Year's Day = 2024-01-01; New Year 2021 = 2021-01-01", 1, 1},
    {"new year '? s? eve", "New Year's Eve = 2023-12-31", 12, 31},
    {"hogmanay", "Hogmanay 1999 = 1999-12-31", 12, 31},
    {"mlk day", "MLK Day = 2024-01-15", 1, 15, Weekday::kMonday},
    {"martin luther king jr? .? day", "Martin Luther King Day = 2024-01-15", 1, 15,
     Weekday::kMonday},
    {"australia day", "Australia Day = 2024-01-26", 1, 26},
    {"st|saint? valentine '? s day", "Valentine's Day = 2024-02-14", 2, 14},
    {"presidents '? day", "Presidents' Day = 2024-02-19", 2, 15, Weekday::kMonday},
    {"st|saint patrick '? s? day", "St. Patrick's Day = 2024-03-17", 3, 17},
    {"april fool|fools '? s? day", "April Fools' Day = 2024-04-01", 4, 1},
    {"earth day", "Earth Day = 2024-04-22", 4, 22},
    {"anzac day", "Anzac Day = 2024-04-25", 4, 25},
    {"may day", "May Day = 2024-05-01", 5, 1},
    {"mother|mothers '? s? day", "Mother's Day = 2024-05-12", 5, 8, Weekday::kSunday, kNational},
    {"memorial day", "Memorial Day = 2024-05-27", 5, 25, Weekday::kMonday, kNational},
    {"father|fathers '? s? day", "Father's Day = 2024-06-16", 6, 15, Weekday::kSunday, kNational},
    {"juneteenth", "Juneteenth = 2024-06-19", 6, 19},
    {"canada day", "Canada Day = 2024-07-01", 7, 1},
    {"independence day", "Independence Day = 2024-07-04", 7, 4, std::nullopt, kNational},
    {"bastille day", "Bastille Day = 2024-07-14", 7, 14},
    {"labor|labour day", "Labor Day 2021 = 2021-09-06", 9, 1, Weekday::kMonday, kNational},
    {"michaelmas", "Michaelmas 1850 = 1850-09-29", 9, 29},
    {"columbus day", "Columbus Day = 2023-10-09", 10, 8, Weekday::kMonday},
    {"halloween", "Halloween = 2023-10-31", 10, 31},
    {"all saints '? day", "All Saints' Day = 2023-11-01", 11, 1},
    {"election day", "Election Day 2020 = 2020-11-03", 11, 2, Weekday::kTuesday, kNational},
    {"guy fawkes day|night", "Guy Fawkes Night = 2023-11-05", 11, 5},
    {"veterans|armistice|remembrance '? day", "Armistice Day = 2023-11-11", 11, 11},
    {"thanksgiving day?", "last Thanksgiving = 2023-11-23", 11, 22, Weekday::kThursday, kNational},
    {"black friday", "Black Friday = 2023-11-24", 11, 23, Weekday::kFriday, kNational},
    {"cyber monday", "Cyber Monday = 2023-11-27", 11, 26, Weekday::kMonday},
    {"christmas|xmas eve", "Christmas Eve = 2023-12-24", 12, 24},
    {"christmas|xmas day?", "Christmas 1914 = 1914-12-25", 12, 25},
    {"boxing day", "Boxing Day = 2023-12-26", 12, 26},
    {"shrove tuesday", "Shrove Tuesday = 2024-02-13", 0, -47},
    {"mardi gras", "Mardi Gras = 2024-02-13", 0, -47},
    {"ash wednesday", "Ash Wednesday = 2024-02-14", 0, -46},
    {"palm sunday", "Palm Sunday = 2024-03-24", 0, -7},
    {"maundy|holy thursday", "Maundy Thursday = 2024-03-28", 0, -3},
    {"good friday", "Good Friday = 2024-03-29", 0, -2},
    {"easter sunday|day?", "Easter 1916 = 1916-04-23", 0, 0},
    {"easter monday", "Easter Monday = 2024-04-01", 0, 1},
    {"pentecost|whitsun|whitsunday", "Pentecost = 2024-05-19", 0, 49},
};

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

}  // namespace

std::span<const Holiday> holidays() { return kHolidays; }

CalendarTime date_of(const Holiday& holiday, std::optional<int> year) {
  if (holiday.month == 0) {
    if (year.value_or(0) < 1583) return {.year = year};
    return shifted({.year = year, .month = 3, .day = 1}, easter_in_march(*year) - 1 + holiday.day,
                   Grain::kDay);
  }
  const CalendarTime first{.year = year, .month = holiday.month, .day = holiday.day};
  if (!holiday.weekday) return first;
  const auto weekday = weekday_of(first);
  if (!weekday) return {.month = holiday.month};
  return shifted(first, (static_cast<int>(*holiday.weekday) - static_cast<int>(*weekday) + 7) % 7,
                 Grain::kDay);
}

}  // namespace thence::grammar
