#include "calendar/period.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "calendar/floor_divide.h"

namespace thence {
namespace {

constexpr double kSecondsInYear = 365.2425 * kSecondsInDay;
constexpr double kLongestShift = 12000 * kSecondsInYear;

struct UnitInfo {
  std::string_view letters;  // In a TIMEX3 duration.
  double seconds;
  int months;  // Zero for a unit of fixed length.
};

constexpr UnitInfo unit_info(Grain unit) {
  constexpr std::array<UnitInfo, 15> kUnits{{
      {"S", 1, 0},
      {"M", 60, 0},
      {"H", 3600, 0},
      {"NI", kSecondsInDay, 0},
      {"D", kSecondsInDay, 0},
      {"WE", 7 * kSecondsInDay, 0},
      {"W", 7 * kSecondsInDay, 0},
      {"M", kSecondsInYear / 12, 1},
      {"Q", kSecondsInYear / 4, 3},
      {"SE", kSecondsInYear / 4, 3},
      {"H", kSecondsInYear / 2, 6},
      {"Y", kSecondsInYear, 12},
      {"DE", kSecondsInYear * 10, 120},
      {"CE", kSecondsInYear * 100, 1200},
      {"ML", kSecondsInYear * 1000, 12000},
  }};
  return kUnits[static_cast<int>(unit)];
}

// The smaller unit in which a fraction of this one is expressed, and how many make one of this.
Period::Part subdivision(Grain unit) {
  if (unit > Grain::kYear) return {unit_info(unit).months / 12.0, Grain::kYear};
  if (unit > Grain::kMonth) return {static_cast<double>(unit_info(unit).months), Grain::kMonth};
  if (unit == Grain::kMonth) return {30, Grain::kDay};
  if (unit > Grain::kDay) return {7, Grain::kDay};
  if (unit > Grain::kHour) return {24, Grain::kHour};
  return unit == Grain::kHour ? Period::Part{60, Grain::kMinute} : Period::Part{60, Grain::kSecond};
}

// Lists the parts of a period, whose amount must be known. A fraction becomes a smaller unit if
// that is exact: 1.5 hours is 1 hour and 30 minutes.
std::vector<Period::Part> whole_parts(const Period& period) {
  std::vector<Period::Part> parts{{*period.amount, period.unit}};
  const double whole = std::floor(*period.amount);
  const Period::Part smaller = subdivision(period.unit);
  const double extra = (*period.amount - whole) * smaller.amount;
  if (extra > 0 && extra == std::floor(extra) && period.unit != Grain::kSecond) {
    parts = {{whole, period.unit}, {extra, smaller.unit}};
    if (whole == 0) parts.erase(parts.begin());
  }
  parts.insert(parts.end(), period.rest.begin(), period.rest.end());
  return parts;
}

CalendarTime shifted_by_months(CalendarTime time, int months) {
  time.weekday.reset();
  if (months % 12 == 0) {
    if (time.year) *time.year += months / 12;
  } else if (time.month) {
    const int index = *time.month - 1 + months;
    if (time.year) *time.year += floor_divide(index, 12);
    time.month = index - floor_divide(index, 12) * 12 + 1;
  } else if (const auto interval = interval_of(time)) {
    const auto moved = std::llround(months * unit_info(Grain::kMonth).seconds);
    return time_at((interval->start + interval->end) / 2 + moved, time.grain);
  } else {
    return {.grain = time.grain};
  }
  if (time.day && time.month && *time.month >= 1 && *time.month <= 12) {
    time.day = std::min(*time.day, days_in_month(time.year, *time.month));
  }
  return time;
}

// For a time whose year is unknown: the day after 5 March is 6 March, and after Monday, Tuesday.
CalendarTime shifted_without_year(const CalendarTime& time, int count, Grain unit) {
  CalendarTime result{.grain = time.grain};
  if (time.weekday && unit >= Grain::kPartOfDay) {
    const int index = static_cast<int>(*time.weekday) - 1 + (unit > Grain::kDay ? 0 : count);
    result = time;
    result.weekday = static_cast<Weekday>(index - floor_divide(index, 7) * 7 + 1);
  } else if (!time.year && time.month && exists(time)) {
    CalendarTime common = time;
    CalendarTime leap = time;
    common.year = 2002;
    leap.year = 2004;
    if (!interval_of(common)) return result;
    common = shifted(common, count, unit);
    leap = shifted(leap, count, unit);
    common.year = leap.year = std::nullopt;
    if (common == leap) result = common;
  }
  return result;
}

// Apple's library has no `from_chars` for a double, and `strtod` depends on the locale.
double decimal(std::string_view digits) {
  double number = 0;
  double scale = 1;
  bool in_fraction = false;
  for (const char c : digits) {
    if (c == '.') {
      in_fraction = true;
    } else {
      number = number * 10 + (c - '0');
      if (in_fraction) scale *= 10;
    }
  }
  return number / scale;
}

}  // namespace

std::string to_timex(const Period& period) {
  const bool is_clock = period.unit <= Grain::kHour;
  if (!period.amount)
    return fmt::format("P{}X{}", is_clock ? "T" : "", unit_info(period.unit).letters);
  // ISO 8601 has no unit above the year, and "P2.5Y" is plainer than "P2Y6M".
  if (period.unit > Grain::kYear) {
    Period years{*period.amount * unit_info(period.unit).months / 12, Grain::kYear, period.rest};
    if (!years.rest.empty() && years.rest.front().unit == Grain::kYear) {
      *years.amount += years.rest.front().amount;
      years.rest.erase(years.rest.begin());
    }
    return to_timex(years);
  }
  if (period.unit >= Grain::kWeek && *period.amount > 1 && period.rest.empty()) {
    return fmt::format("P{:.15g}{}", *period.amount, unit_info(period.unit).letters);
  }
  std::string value = "P";
  bool in_clock = false;
  for (const auto& [amount, unit] : whole_parts(period)) {
    if (unit <= Grain::kHour && !std::exchange(in_clock, true)) value += 'T';
    value += fmt::format("{:.15g}{}", amount, unit_info(unit).letters);
  }
  return value;
}

std::optional<Period> period_from_timex(std::string_view value) {
  if (!value.starts_with('P')) return std::nullopt;
  value.remove_prefix(1);
  std::optional<Period> period;
  bool in_clock = false;
  while (!value.empty()) {
    if (value.starts_with('T')) {
      in_clock = true;
      value.remove_prefix(1);
    }
    const bool known = !value.starts_with('X');
    const std::size_t digits = std::min(value.size(), value.find_first_not_of("0123456789."));
    const double amount = decimal(value.substr(0, digits));
    if (known && digits == 0) return std::nullopt;
    value.remove_prefix(known ? digits : 1);
    const std::string_view letters = value.substr(0, value.find_first_of("0123456789TX"));
    value.remove_prefix(letters.size());
    int unit = in_clock ? 0 : static_cast<int>(Grain::kPartOfDay);
    const int last = static_cast<int>(in_clock ? Grain::kHour : Grain::kMillennium);
    while (unit <= last && unit_info(static_cast<Grain>(unit)).letters != letters) ++unit;
    if (unit > last) return std::nullopt;
    if (period) {
      period->rest.push_back({amount, static_cast<Grain>(unit)});
    } else {
      period = Period{known ? std::optional(amount) : std::nullopt, static_cast<Grain>(unit)};
    }
  }
  return period;
}

double seconds_in(Grain unit) { return unit_info(unit).seconds; }

std::optional<double> seconds_in(const Period& period) {
  if (!period.amount) return std::nullopt;
  double seconds = *period.amount * seconds_in(period.unit);
  for (const auto& [amount, unit] : period.rest) seconds += amount * seconds_in(unit);
  return seconds;
}

CalendarTime shifted(const CalendarTime& time, int count, Grain unit) {
  if (count == 0) return time;
  const double seconds = count * seconds_in(unit);
  if (std::abs(seconds) > kLongestShift ||
      std::abs(time.year.value_or(0) + seconds / kSecondsInYear) > kFarthestYear) {
    return {.grain = time.grain};
  }
  if (unit_info(unit).months != 0) return shifted_by_months(time, count * unit_info(unit).months);
  const auto interval = interval_of(time);
  if (!interval) return shifted_without_year(time, count, unit);
  // Shift from the interval's middle, so that March plus one day is still March.
  const std::int64_t from =
      time.grain <= Grain::kPartOfDay ? interval->start : (interval->start + interval->end) / 2;
  CalendarTime result = time_at(from + std::llround(seconds), time.grain);
  if (time.part_of_day && unit >= Grain::kPartOfDay) result.part_of_day = time.part_of_day;
  result.utc_offset = time.utc_offset;
  return result;
}

CalendarTime shifted(const CalendarTime& time, const Period& period, int sign) {
  if (!period.amount || *seconds_in(period) > kLongestShift) return {.grain = time.grain};
  CalendarTime result = time;
  for (const auto& [amount, unit] : whole_parts(period)) {
    if (amount > 1e9) return {.grain = time.grain};
    result = shifted(result, sign * static_cast<int>(std::lround(amount)), unit);
  }
  return result;
}

std::optional<int> units_between(const CalendarTime& from, const CalendarTime& to, Grain unit) {
  const auto a = interval_of(coarsened(from, unit));
  const auto b = interval_of(coarsened(to, unit));
  if (!a || !b) return std::nullopt;
  const double count = std::round(static_cast<double>(b->start - a->start) / seconds_in(unit));
  return std::abs(count) < 2e9 ? std::optional(static_cast<int>(count)) : std::nullopt;
}

}  // namespace thence
