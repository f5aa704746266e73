#include "calendar/calendar_time.h"

#include <date/date.h>
#include <date/iso_week.h>
#include <date/julian.h>

#include <array>

namespace thence {
namespace {

std::int64_t seconds_at(date::sys_days day) {
  return day.time_since_epoch().count() * kSecondsInDay;
}

// `month` may run past December.
std::int64_t month_start(int year, int month) {
  return seconds_at((date::year(year) / 1 + date::months(month - 1)) / 1);
}

Interval months_from(int year, int month, int count) {
  return {month_start(year, month), month_start(year, month + count)};
}

// Decades and centuries follow the written digits in both eras: the 490s BC, the 1900s.
Interval years_around(int year, int count) {
  if (year > 0) return months_from(year / count * count, 1, count * 12);
  const int last = year_bc(year) / count * count;
  return months_from(year_bc(last + count - 1), 1, count * 12);
}

Interval hours_of(PartOfDay part) {
  constexpr std::array<Interval, 5> kHours{{{5, 12}, {12, 18}, {17, 22}, {20, 30}, {6, 18}}};
  return kHours[static_cast<int>(part)];
}

std::optional<Interval> interval_within_day(const CalendarTime& time) {
  if (!time.month || !time.day) return std::nullopt;
  const std::int64_t midnight =
      month_start(*time.year, *time.month) + (*time.day - 1) * kSecondsInDay;
  if (time.grain == Grain::kPartOfDay && time.part_of_day) {
    const Interval hours = hours_of(*time.part_of_day);
    return Interval{midnight + hours.start * 3600, midnight + hours.end * 3600};
  }
  if (time.grain >= Grain::kPartOfDay || !time.hour) {
    return Interval{midnight, midnight + kSecondsInDay};
  }
  const int elapsed = *time.hour * 3600 + time.minute.value_or(0) * 60 + time.second.value_or(0);
  const int length = time.grain == Grain::kHour ? 3600 : time.grain == Grain::kMinute ? 60 : 1;
  return Interval{midnight + elapsed, midnight + elapsed + length};
}

Interval week_interval(const CalendarTime& time) {
  const date::sys_days first = iso_week::year(*time.year) / 1 / iso_week::mon;
  const std::int64_t monday = seconds_at(first + date::weeks(*time.part - 1));
  return {monday + (time.grain == Grain::kWeekend ? 5 : 0) * kSecondsInDay,
          monday + 7 * kSecondsInDay};
}

// Sets `part` to the quarter, season or half that contains the month. January and February belong
// to the previous year's winter.
void set_part_of_year(CalendarTime& time, int month) {
  if (time.grain == Grain::kQuarter) time.part = (month + 2) / 3;
  if (time.grain == Grain::kHalfYear) time.part = (month + 5) / 6;
  if (time.grain == Grain::kSeason) {
    time.part = month < 3 ? 4 : month / 3;
    if (month < 3 && time.year) --*time.year;
  }
}

bool within(std::optional<int> value, int least, int most) {
  return !value || (least <= *value && *value <= most);
}

bool is_known_day(const CalendarTime& time) {
  return time.grain <= Grain::kDay && time.year && time.month && time.day;
}

Weekday weekday_at(date::sys_days day) {
  return static_cast<Weekday>(date::weekday(day).iso_encoding());
}

}  // namespace

int days_in_month(std::optional<int> year, int month) {
  const auto last = date::year(year.value_or(2000)) / month / date::last;
  return static_cast<int>(static_cast<unsigned>(last.day()));
}

bool exists(const CalendarTime& time) {
  if (!within(time.year, -kFarthestYear, kFarthestYear) || !within(time.month, 1, 12)) return false;
  // 24:00 is valid as the end of a day, and second 60 as a leap second.
  const bool ends_day = time.hour == 24 && !time.minute.value_or(0) && !time.second.value_or(0);
  const int parts = time.grain <= Grain::kWeek ? 53 : time.grain == Grain::kHalfYear ? 2 : 4;
  return within(time.day, 1, time.month ? days_in_month(time.year, *time.month) : 31) &&
         (ends_day || within(time.hour, 0, 23)) && within(time.minute, 0, 59) &&
         within(time.second, 0, 60) && within(time.part, 1, parts);
}

std::optional<Interval> interval_of(const CalendarTime& time) {
  if (!time.year || !exists(time)) return std::nullopt;
  const int year = *time.year;
  switch (time.grain) {
    case Grain::kWeekend:
    case Grain::kWeek:
      return time.part ? std::optional(week_interval(time)) : std::nullopt;
    case Grain::kMonth:
      return time.month ? std::optional(months_from(year, *time.month, 1)) : std::nullopt;
    case Grain::kQuarter:
      return time.part ? std::optional(months_from(year, *time.part * 3 - 2, 3)) : std::nullopt;
    case Grain::kSeason:
      return time.part ? std::optional(months_from(year, *time.part * 3, 3)) : std::nullopt;
    case Grain::kHalfYear:
      return time.part ? std::optional(months_from(year, *time.part * 6 - 5, 6)) : std::nullopt;
    case Grain::kYear:
      return months_from(year, 1, 12);
    case Grain::kDecade:
      return years_around(year, 10);
    case Grain::kCentury:
      return years_around(year, 100);
    case Grain::kMillennium:
      return years_around(year, 1000);
    default:
      return interval_within_day(time);
  }
}

CalendarTime time_at(std::int64_t second, Grain grain) {
  const date::sys_seconds instant{std::chrono::seconds(second)};
  const auto day = date::floor<date::days>(instant);
  if (grain == Grain::kWeek || grain == Grain::kWeekend) {
    const iso_week::year_weeknum_weekday week(day);
    return {.grain = grain,
            .year = static_cast<int>(week.year()),
            .part = static_cast<unsigned>(week.weeknum())};
  }
  const date::year_month_day civil(day);
  const auto month = static_cast<int>(static_cast<unsigned>(civil.month()));
  const auto elapsed = static_cast<int>((instant - day).count());
  CalendarTime time{.grain = grain, .year = static_cast<int>(civil.year())};
  set_part_of_year(time, month);
  if (grain <= Grain::kMonth) time.month = month;
  if (grain <= Grain::kDay) time.day = static_cast<unsigned>(civil.day());
  if (grain <= Grain::kHour) time.hour = elapsed / 3600;
  if (grain <= Grain::kMinute) time.minute = elapsed / 60 % 60;
  if (grain == Grain::kSecond) time.second = elapsed % 60;
  if (grain == Grain::kPartOfDay) {
    time.part_of_day = static_cast<PartOfDay>((elapsed >= 12 * 3600) + (elapsed >= 18 * 3600) +
                                              (elapsed >= 21 * 3600));
  }
  return time;
}

CalendarTime coarsened(const CalendarTime& time, Grain grain) {
  if (time.grain >= grain) return time;
  if (grain == Grain::kDay) return day_of(time);
  if (const auto interval = interval_of(grain > Grain::kDay ? day_of(time) : time)) {
    // A week belongs to the month of its Thursday, but a winter to the year of its December.
    const bool by_middle = time.grain == Grain::kWeek;
    return time_at(by_middle ? (interval->start + interval->end) / 2 : interval->start, grain);
  }
  CalendarTime result{.grain = grain, .year = time.year};
  if (grain == Grain::kMonth) result.month = time.month;
  if (time.month && within(time.month, 1, 12)) set_part_of_year(result, *time.month);
  return result;
}

CalendarTime day_of(const CalendarTime& time) {
  if (time.grain >= Grain::kDay) return time;
  return {.year = time.year, .month = time.month, .day = time.day, .weekday = time.weekday};
}

std::optional<Weekday> weekday_of(const CalendarTime& time) {
  if (!is_known_day(time) || !exists(day_of(time))) return time.weekday;
  return weekday_at(date::year(*time.year) / *time.month / *time.day);
}

std::optional<Weekday> julian_weekday_of(const CalendarTime& time) {
  if (!is_known_day(time) || !within(time.day, 1, 31) || !within(time.month, 1, 12)) {
    return std::nullopt;
  }
  const auto day = julian::year(*time.year) / *time.month / *time.day;
  return day.ok() ? std::optional(weekday_at(day)) : std::nullopt;
}

}  // namespace thence
