#include "calendar/extent.h"

#include <algorithm>
#include <chrono>

#include "calendar/calendar_time.h"

#include "calendar/floor_divide.h"

namespace thence {
namespace {

constexpr std::int64_t kFarthestDay = std::int64_t{kFarthestYear} * 365;

Moment start_of_date(std::int64_t date) {
  date = std::clamp(date, -kFarthestYear * kDatesInYear, kFarthestYear * kDatesInYear);
  const std::int64_t year = floor_divide(date, kDatesInYear);
  const auto rest = static_cast<unsigned>(date - year * kDatesInYear);
  const auto month =
      std::chrono::year(static_cast<int>(year)) / std::chrono::month(rest / kDatesInMonth + 1);
  const unsigned length = static_cast<unsigned>((month / std::chrono::last).day());
  const auto day = std::min<std::int64_t>(rest % kDatesInMonth, length);
  return (std::chrono::sys_days(month / 1).time_since_epoch().count() + day) * kSecondsInDay;
}

}  // namespace

std::int64_t unit_number(Unit unit, Moment moment) {
  if (unit == Unit::kSecond) return moment;
  const std::int64_t day = floor_divide(moment, kSecondsInDay);
  if (unit == Unit::kDay) return day;
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(std::clamp(day, -kFarthestDay, kFarthestDay)))};
  const std::int64_t year = static_cast<int>(date.year());
  if (unit == Unit::kYear) return year;
  const std::int64_t month = year * 12 + static_cast<unsigned>(date.month()) - 1;
  if (unit == Unit::kMonth) return month;
  return month * kDatesInMonth + static_cast<unsigned>(date.day()) - 1;
}

Moment start_of_unit(Unit unit, std::int64_t number) {
  if (unit == Unit::kSecond) return number;
  if (unit == Unit::kDay) return std::clamp(number, -kFarthestDay, kFarthestDay) * kSecondsInDay;
  if (unit == Unit::kDate) return start_of_date(number);
  return start_of_date(number * (unit == Unit::kMonth ? kDatesInMonth : kDatesInYear));
}

}  // namespace thence
