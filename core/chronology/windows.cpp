#include "chronology/windows.h"

namespace thence {
namespace {

using Link = TimeExpression::Link;

bool shares_with_next(std::span<const Time> times, TimeId id) {
  return id + 1 < times.size() && times[id + 1].expression->link != Link::kNone;
}

}  // namespace

bool has_own_year(std::span<const Time> times, TimeId id) {
  return times[id].written.year || (shares_with_next(times, id) && times[id + 1].written.year);
}

std::optional<CalendarTime> firm_date(std::span<const Time> times, TimeId id) {
  const Time& time = times[id];
  const Meaning& meaning = time.meaning();
  if (!time.calendar || time.impossible || time.order_unsettled ||
      meaning.modifier >= TimeModifier::kAbout) {
    return std::nullopt;
  }
  CalendarTime date = *time.calendar;
  if (date.grain == Grain::kPartOfDay || (meaning.am_pm_unknown && date.day && time.written.day)) {
    date = day_of(date);
  }
  if (date.grain == Grain::kSeason) date = coarsened(date, Grain::kYear);
  if (meaning.form != Meaning::Form::kFields ||
      (meaning.base && meaning.base->form != Meaning::Form::kFields)) {
    return time.basis == Basis::kGuessed ? std::nullopt : std::optional(date);
  }
  if (meaning.century_unwritten && time.basis == Basis::kGuessed) return std::nullopt;
  if (date.grain > Grain::kYear || time.written.year) return date;

  const bool shares = shares_with_next(times, id) || time.expression->link != Link::kNone;
  if (!time.written.day && !time.written.month) {
    date.month = date.day = std::nullopt;
    date.weekday = time.written.named_weekday;
  } else if (!time.written.month && !shares) {
    date.month.reset();
  }
  date.year.reset();
  if (!date.month && !date.day && !date.weekday && !date.hour) return std::nullopt;
  return date;
}

std::vector<Constraint> windows_of(const CalendarTime& time, NodeId node, bool am_pm_unknown) {
  std::vector<Constraint> windows;
  const auto add = [&](Unit unit, std::int64_t first, std::int64_t size, std::int64_t period) {
    windows.push_back({node, node, {unit, first, first + size - 1}, period, true});
  };
  const bool has_clock = time.hour && time.grain < Grain::kPartOfDay;
  const auto interval = interval_of(has_clock ? day_of(time) : time);
  if (interval) {
    add(Unit::kSecond, interval->start, interval->end - interval->start, 0);
  } else if (time.month) {
    add(Unit::kDate, (*time.month - 1) * kDatesInMonth + time.day.value_or(1) - 1,
        time.day ? 1 : kDatesInMonth, kDatesInYear);
  } else if (time.day) {
    add(Unit::kDate, *time.day - 1, 1, kDatesInMonth);
  } else if (time.weekday) {
    // Day 0, 1 January 1970, was a Thursday.
    add(Unit::kDay, static_cast<int>(*time.weekday) - static_cast<int>(Weekday::kThursday), 1, 7);
  }
  if (has_clock) {
    add(Unit::kSecond, std::int64_t{3600} * *time.hour + std::int64_t{60} * time.minute.value_or(0),
        1, am_pm_unknown ? kSecondsInDay / 2 : kSecondsInDay);
  }
  return windows;
}

}  // namespace thence
