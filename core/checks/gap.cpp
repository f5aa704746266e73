#include "checks/gap.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/words.h"
#include "calendar/english_names.h"
#include "chronology/windows.h"

namespace thence::checks {
namespace {

// The placeholder for a year that neither end gives. It starts on a Monday, and is not a leap year.
constexpr int kAnyYear = 2001;
constexpr double kDay = kSecondsInDay;

// Whether the time may be in either half of the day. "3:30" may, but "11:00" beside "14:00" is on
// the 24-hour clock.
bool is_half_open(const CheckContext& context, TimeId id, TimeId other) {
  const Meaning& meaning = context.time(id).meaning();
  if (!meaning.am_pm_unknown) return false;
  const Time& beside = context.time(other);
  const bool twenty_four =
      beside.written.clock && !beside.meaning().am_pm_unknown && beside.calendar->hour > 12 &&
      std::ranges::none_of(slice(context.parse_of(other).text, *beside.written.clock),
                           is_ascii_letter);
  return !twenty_four || meaning.fields.hour < 10;
}

std::optional<Weekday> any_weekday(const CalendarTime& time) {
  return time.weekday ? time.weekday : weekday_of(time);
}

void set_day(CalendarTime& time, int day) {
  time.year = kAnyYear;
  time.month = 1;
  time.day = day;
}

// Fills in the missing fields of both ends with the same values, and returns Gap::cycle. Nothing if
// the ends cannot be compared.
std::optional<double> fill_missing_fields(CalendarTime& a, CalendarTime& b) {
  if (a.year && b.year) return 0;
  if (a.month && b.month) {
    a.year = b.year = a.year ? a.year : b.year.value_or(kAnyYear);
    return 365 * kDay;
  }
  if (a.day && b.day && (a.month || b.month)) {
    a.year = b.year = a.year ? a.year : b.year.value_or(kAnyYear);
    const int month = a.month ? *a.month : *b.month;
    const int before = a.month ? month : (month + 10) % 12 + 1;
    a.month = b.month = month;
    return days_in_month(a.year, before) * kDay;
  }
  const auto first = any_weekday(a);
  const auto second = any_weekday(b);
  if (first && second) {
    set_day(a, static_cast<int>(*first));
    set_day(b, static_cast<int>(*second));
    return 7 * kDay;
  }
  const auto has_day = [](const CalendarTime& time) { return time.day || time.weekday; };
  if (!a.hour || !b.hour || (has_day(a) && has_day(b))) return std::nullopt;
  set_day(a, 1);
  set_day(b, 1);
  return kDay;
}

}  // namespace

bool Gap::is_reversed() const {
  if (seconds >= 0) return false;
  if (cycle == 0) return true;
  return cycle > 300 * kDay && from.month == to.month && from.grain <= Grain::kDay;
}

int Gap::count(Grain unit) const {
  return static_cast<int>(std::lround(std::clamp(seconds / seconds_in(unit), -1e9, 1e9)));
}

std::string Gap::describe(Grain unit) const {
  if (unit > Grain::kYear || from.grain > Grain::kMonth) unit = Grain::kYear;
  const double exact = std::abs(seconds) / seconds_in(unit);
  if (unit < from.grain || (exact < 1.5 && from.grain >= Grain::kDay)) {
    unit = from.grain == Grain::kDay && std::abs(seconds) > 90 * kDay
               ? Grain::kMonth
               : std::max(from.grain, Grain::kMinute);
  } else if (unit == Grain::kHour && exact != std::floor(exact)) {
    unit = Grain::kMinute;
  }
  const int whole = std::abs(count(unit));
  const bool rounded = std::abs(std::abs(seconds) / seconds_in(unit) - whole) > 0.1;
  return fmt::format("{}{} {}{}", rounded ? "about " : "", whole, name(unit),
                     whole == 1 ? "" : "s");
}

std::optional<Gap> gap_between(CalendarTime from, CalendarTime to) {
  const auto cycle = fill_missing_fields(from, to);
  if (!cycle) return std::nullopt;
  Grain grain = std::max(from.grain, to.grain);
  if (grain > Grain::kDay && grain < Grain::kYear && grain != Grain::kMonth &&
      from.grain != to.grain)
    grain = Grain::kYear;
  from.weekday = to.weekday = std::nullopt;
  Gap gap{coarsened(from, grain), coarsened(to, grain), 0, *cycle};
  const auto a = interval_of(gap.from);
  const auto b = interval_of(gap.to);
  if (!a || !b) return std::nullopt;
  gap.seconds = static_cast<double>(b->start - a->start);
  if (grain < Grain::kDay && from.utc_offset && to.utc_offset)
    gap.seconds -= 60.0 * (*to.utc_offset - *from.utc_offset);
  return gap;
}

std::optional<Gap> gap_between(const CheckContext& context, TimeId from, TimeId to) {
  const auto a = firm_date(context.analysis().times, from);
  const auto b = firm_date(context.analysis().times, to);
  if (!a || !b) return std::nullopt;

  const bool open = is_half_open(context, from, to) || is_half_open(context, to, from);
  auto gap = gap_between(*a, *b);
  if (gap && open && gap->from.grain < Grain::kDay) {
    gap->cycle = kDay / 2;
    gap->seconds = std::fmod(std::fmod(gap->seconds, gap->cycle) + gap->cycle, gap->cycle);
  }
  return gap;
}

}  // namespace thence::checks
