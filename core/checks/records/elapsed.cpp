#include "checks/records/elapsed.h"

#include <algorithm>

namespace thence::checks {
namespace {

// Where no years are written, an end up to this many days before its start counts as reversed, and
// not as a day of the next year.
constexpr int kNearDays = 100;

std::optional<int> days_between(const Records& records, const Stamp& start, const Stamp& end) {
  if (start.day_number && end.day_number) return *end.day_number - *start.day_number;
  CalendarTime first = records.completed(start);
  if (!first.year) first.year = end.value.year.value_or(2001);
  const auto from = day_number_of(first);
  if (!from) return std::nullopt;
  const int middle = *from + kDaysInYear / 2 - kNearDays;
  const auto to = day_number_of(in_year_nearest(date_of(end.value), middle));
  return to ? std::optional(*to - *from) : std::nullopt;
}

// How many minutes the end's time zone is ahead of the start's. Nothing if that is unknown.
std::optional<int> zone_shift(const Records& records, const Timespan& timespan) {
  const Stamp& start = records.stamps[timespan.start];
  const Stamp& end = records.stamps[timespan.end];
  if (start.value.utc_offset && end.value.utc_offset)
    return *end.value.utc_offset - *start.value.utc_offset;
  if (timespan.is_journey || (start.zone && start.zone != end.zone)) return std::nullopt;
  const bool differ = timespan.is_labelled &&
                      zone_in_label(records.label(start)) != zone_in_label(records.label(end));
  return differ ? std::nullopt : std::optional(0);
}

}  // namespace

std::optional<Elapsed> elapsed_in(const Records& records, const Timespan& timespan) {
  const Stamp& start = records.stamps[timespan.start];
  const Stamp& end = records.stamps[timespan.end];
  const bool are_dated = start.has_day() && end.has_day();
  const bool are_timed = start.has_clock() && end.has_clock();
  const auto days = are_dated ? days_between(records, start, end) : std::nullopt;
  if (are_dated ? !days : !are_timed || (timespan.is_labelled && (start.weekday || end.weekday)))
    return std::nullopt;
  Elapsed elapsed{.days = days.value_or(0), .has_years = start.day_number && end.day_number};
  const auto shift = are_timed ? zone_shift(records, timespan) : std::nullopt;
  // A flight may land the day before it leaves.
  const bool may_cross_zones = elapsed.days == -1 && are_timed;
  const bool is_unsure =
      !are_dated || may_cross_zones || (timespan.is_journey && elapsed.days >= -1);
  if (!shift) return is_unsure ? std::nullopt : std::optional(elapsed);
  const auto own = records.stamps_of(records.row_of(start));
  // "Start date | Start time | End date | End time".
  if (!are_dated && std::ranges::count_if(own, &Stamp::has_day) > 1) return std::nullopt;
  elapsed.is_half_day_open = start.am_pm_unknown || end.am_pm_unknown;
  int minutes = elapsed.days * kMinutesInDay + end.minute_of_day() - start.minute_of_day() - *shift;
  // "13:00–12:30" is on the 24-hour clock.
  const bool is_plain = start.value.hour > 12 && end.value.hour > 9 && !start.am_pm_unknown;
  elapsed.is_half_day_open = elapsed.is_half_day_open && !is_plain;
  if (!are_dated && minutes < 0) {
    const int cycle = elapsed.is_half_day_open ? kMinutesInDay / 2 : kMinutesInDay;
    minutes = (minutes % cycle + cycle) % cycle;
    elapsed.passes_midnight = true;
  }
  if (!are_dated || !elapsed.is_half_day_open) elapsed.minutes = minutes;
  return elapsed;
}

}  // namespace thence::checks
