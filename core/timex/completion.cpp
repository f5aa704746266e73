#include "timex/completion.h"

#include <cmath>
#include <limits>

#include "calendar/weekday.h"
#include "timex/holidays.h"

namespace thence::grammar {
namespace {

using Form = Meaning::Form;

constexpr double kRuledOut = std::numeric_limits<double>::infinity();

constexpr Interval kNever{std::numeric_limits<std::int64_t>::max(),
                          std::numeric_limits<std::int64_t>::max()};

CalendarTime nth_within(const Meaning& meaning, const CalendarTime& whole) {
  const CalendarTime& wanted = meaning.fields;
  const auto interval = interval_of(whole);
  if (!interval)
    return {.grain = wanted.grain,
            .year = whole.year,
            .month = wanted.grain == Grain::kDay ? whole.month : std::nullopt};
  const int position = static_cast<int>(meaning.number);
  const int sign = position > 0 ? 1 : -1;
  CalendarTime edge = time_at(position > 0 ? interval->start : interval->end - 1, Grain::kDay);
  // A week is in the month of its Thursday, and a weekend in that of its Saturday.
  const std::optional<Weekday> weekday = wanted.grain == Grain::kWeek      ? Weekday::kThursday
                                         : wanted.grain == Grain::kWeekend ? Weekday::kSaturday
                                                                           : wanted.weekday;
  if (const auto own = weekday_of(edge); weekday && own) {
    const int days = sign > 0 ? days_until(*own, *weekday) : days_until(*weekday, *own);
    edge = shifted(edge, sign * days, Grain::kDay);
  }
  return coarsened(shifted(edge, position - sign, weekday ? Grain::kWeek : wanted.grain),
                   wanted.grain);
}

// Like interval_of(), but a date that does not exist, such as 31 April, is read as the 28th.
std::optional<Interval> rough_interval(CalendarTime time) {
  if (const auto interval = interval_of(time)) return interval;
  if (time.day) time.day = std::min(*time.day, 28);
  return interval_of(day_of(time));
}

// How unlikely an occurrence is, given where it lies from the reference.
double cost(Interval occurrence, Interval reference, ExpectedSide side, Grain cycle) {
  const bool earlier = occurrence.before(reference);
  const bool later = reference.before(occurrence);
  if (!earlier && !later)
    return side == ExpectedSide::kBefore || side == ExpectedSide::kAfter ? kRuledOut : 0;
  const auto distance = static_cast<double>(
      std::abs(occurrence.start + occurrence.end - reference.start - reference.end));
  // An occurrence that contradicts the tense must be much nearer to win. The penalty is higher for
  // a weekday, since one that fits the tense is always within a week.
  const double against = cycle == Grain::kWeek ? 7 : 3.5;
  switch (side) {
    case ExpectedSide::kBefore:
    case ExpectedSide::kUpTo:
      return later ? kRuledOut : distance;
    case ExpectedSide::kAfter:
    case ExpectedSide::kFrom:
      return earlier ? kRuledOut : distance;
    case ExpectedSide::kPast:
      return later ? distance * against : distance;
    case ExpectedSide::kLikelyPast:
      return later ? distance * (cycle == Grain::kWeek ? against : 2) : distance;
    case ExpectedSide::kFuture:
      return earlier ? distance * against * 2 : distance;
    case ExpectedSide::kLikelyLater:
      return earlier ? distance * 1.6 : distance;
    default:
      return distance;
  }
}

}  // namespace

std::optional<Grain> cycle_of(const Meaning& meaning) {
  const CalendarTime& time = meaning.fields;
  if (meaning.form == Form::kHoliday) return Grain::kYear;
  if (time.year) return std::nullopt;
  if (time.month || time.grain > Grain::kDay) return Grain::kYear;
  if (time.day) return Grain::kMonth;
  return time.weekday ? Grain::kWeek : Grain::kDay;
}

CalendarTime place_within(const Meaning& meaning, const CalendarTime& whole) {
  if (meaning.form == Form::kNth) return nth_within(meaning, whole);
  const std::optional<int> year = whole.grain <= Grain::kYear ? whole.year : std::nullopt;
  if (meaning.form == Form::kHoliday)
    return date_of(holidays()[static_cast<int>(meaning.number)], year);
  CalendarTime time = meaning.fields;
  const auto cycle = cycle_of(meaning);
  if (!cycle) return time;
  time.year = year;
  if (cycle == Grain::kYear) return time;
  time.month = whole.month;
  if (cycle == Grain::kDay) {
    time.day = whole.day;
    time.weekday = whole.weekday;
  } else if (cycle == Grain::kWeek) {
    const auto week =
        whole.grain <= Grain::kWeek ? interval_of(coarsened(whole, Grain::kWeek)) : std::nullopt;
    if (!week) return meaning.fields;
    return time_at(week->end - (8 - static_cast<int>(*time.weekday)) * kSecondsInDay, Grain::kDay);
  }
  return time;
}

CalendarTime place_near(const Meaning& meaning, const CalendarTime& reference, ExpectedSide side,
                        const std::optional<CalendarTime>& next) {
  const auto cycle = cycle_of(meaning);
  const CalendarTime from = day_of(reference);
  const auto around = rough_interval(from);
  const bool seasonal = meaning.fields.grain == Grain::kSeason;
  if (!cycle || !around || from.grain >= *cycle || (side == ExpectedSide::kSame && !seasonal)) {
    return place_within(meaning, from);
  }
  CalendarTime best = place_within(meaning, from);
  const Interval limit = rough_interval(next.value_or(CalendarTime{})).value_or(kNever);
  double least = kRuledOut;
  for (const int count : {0, -1, 1, -2}) {
    const CalendarTime occurrence = place_within(meaning, shifted(from, count, *cycle));
    const auto interval = rough_interval(occurrence);
    double unlikeliness = interval ? cost(*interval, *around, side, *cycle) : kRuledOut;
    if (interval && !limit.before(*around) && limit.before(*interval)) unlikeliness *= 3;
    if (unlikeliness < least) {
      least = unlikeliness;
      best = occurrence;
    }
  }
  return best;
}

CalendarTime apply_offset(const Meaning& meaning, const CalendarTime& from) {
  const Grain grain = meaning.fields.grain;
  const int sign = static_cast<int>(meaning.direction);
  if (meaning.keeps_grain) return shifted(from, meaning.period, sign);
  if (meaning.period.amount &&
      (from.grain <= grain || (grain == Grain::kWeekend && from.grain == Grain::kWeek))) {
    CalendarTime start = grain >= Grain::kDay ? day_of(from) : from;
    if (start.grain == Grain::kWeek && grain == Grain::kWeekend) start.grain = grain;
    // An offset in hours keeps the minutes of its reference: two hours after 9:15 is 11:15.
    const CalendarTime moved = shifted(start, meaning.period, sign);
    return grain < Grain::kDay ? moved : coarsened(moved, grain);
  }
  // A short offset, even of unknown amount, keeps a coarse reference's larger fields: a day after
  // "March 1950" is still in March 1950.
  const auto length = seconds_in(meaning.period);
  const double reach = length.value_or(20 * seconds_in(meaning.period.unit));
  CalendarTime time{.grain = grain < Grain::kDay ? Grain::kHour : grain};
  if (from.grain > Grain::kYear) return time;
  const CalendarTime moved = length ? shifted(from, meaning.period, sign) : from;
  // "In 48 hours" falls on a known day, whatever the hour.
  const double days = length.value_or(0) / kSecondsInDay;
  if (from.grain == Grain::kDay && meaning.modifier == TimeModifier::kNone && days >= 1 &&
      days < 100 && days == std::floor(days))
    return shifted(from, sign * static_cast<int>(days), Grain::kDay);
  if (reach < seconds_in(Grain::kYear) / 2) time.year = moved.year;
  if (grain <= Grain::kDay && reach < seconds_in(Grain::kMonth) / 2) time.month = moved.month;
  if (grain < Grain::kDay && reach < seconds_in(Grain::kDay)) time.day = from.day;
  return time;
}

int with_century(int two_digits, int reference) {
  const int latest = reference + 15;
  return latest - ((latest - two_digits) % 100 + 100) % 100;
}

std::optional<double> days_between(const CalendarTime& from, const CalendarTime& to) {
  const auto a = rough_interval(from);
  const auto b = rough_interval(to);
  if (!a || !b) return std::nullopt;
  return static_cast<double>(b->start + b->end - a->start - a->end) / 2 / kSecondsInDay;
}

}  // namespace thence::grammar
