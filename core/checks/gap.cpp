#include "checks/gap.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/words.h"
#include "calendar/names.h"

namespace thence::checks {
namespace {

using Link = TimeExpression::Link;

// Stands for a year that neither end gives. It starts on a Monday, and is no leap year.
constexpr int kAnyYear = 2001;
constexpr double kDay = kSecondsInDay;
constexpr double kEndless = std::numeric_limits<double>::infinity();

struct Bounds {
  double least = 0;
  double most = 0;
};

bool shares_with_next(const Draft& draft, TimeId id) {
  return id + 1 < draft.analysis().times.size() &&
         draft.time(id + 1).expression->link != Link::kNone;
}

// "3:30" may be in either half of the day, but not "11:00" beside "14:00".
bool is_half_open(const Draft& draft, TimeId id, TimeId other) {
  const Meaning& meaning = draft.time(id).meaning();
  if (!meaning.half_day_open) return false;
  const Time& beside = draft.time(other);
  const bool twenty_four =
      beside.written.clock && !beside.meaning().half_day_open && beside.calendar->hour > 12 &&
      std::ranges::none_of(slice(draft.parse_of(other).text, *beside.written.clock),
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

// Gives both ends the same missing fields, and returns the cycle that this leaves open.
std::optional<double> put_on_one_footing(CalendarTime& a, CalendarTime& b) {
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

// What the writer may mean by the length, in its smallest unit.
Bounds claimed(const Meaning& meaning, double unit) {
  const double count = *seconds_in(meaning.period) / unit;
  const double upper =
      meaning.amount_up_to ? *meaning.amount_up_to * count / *meaning.period.amount : count;
  // "Forty years" and "a century" are round figures, with or without "about".
  double give = 0;
  if (meaning.period.unit > Grain::kYear) {
    give = 0.2 * count;
  } else if (count >= 20 && std::fmod(count, 5) == 0) {
    give = (std::fmod(count, 10) == 0 ? 0.08 : 0.04) * count;
  }
  if (meaning.working_days) return {count, 2 * upper + 14};
  switch (meaning.modifier) {
    case TimeModifier::kAbout:
      give = std::max(1.0, 0.25 * count);
      return {count - give, upper + give};
    case TimeModifier::kNearly:
      return {count - std::max(1.0, 0.3 * count), upper + give / 2};
    case TimeModifier::kMoreThan:
    case TimeModifier::kAtLeast:
      return {count, kEndless};
    case TimeModifier::kLessThan:
    case TimeModifier::kAtMost:
      return {0, upper};
    default:
      return {count - give, upper + give};
  }
}

// The counts of the unit that a fair writer could give for the gap.
Bounds allowed(const Gap& gap, Grain grain, bool is_offset) {
  const double unit = seconds_in(grain);
  const double count = gap.seconds / unit;
  const Grain known = gap.from.grain;
  // The leap day may or may not lie between them.
  const bool open_february = !gap.year_known && gap.cycle > 8 * kDay &&
                             (gap.from.month <= 2 || gap.seconds > 58 * kDay || gap.to.month == 3);
  const double leap = open_february ? kDay / unit : 0;
  if (known == Grain::kDay && grain == Grain::kDay && is_offset) return {count, count + leap};
  const double width = known < Grain::kDay ? 0 : seconds_in(known) / unit;
  // Months and years differ a little in length.
  constexpr double kUneven = 0.12;
  if (width > 0.99) return {count - width * (1 + kUneven), count + width * (1 + kUneven) + leap};
  Bounds bounds{count - 0.95, count + width + 0.5};
  // From November to the next February is "a year later" to those who count by the calendar.
  const auto by_calendar =
      grain >= Grain::kMonth ? units_between(gap.from, gap.to, grain) : std::nullopt;
  if (by_calendar) bounds.most = std::max<double>(bounds.most, *by_calendar);
  return bounds;
}

}  // namespace

bool has_own_year(const Draft& draft, TimeId id) {
  return draft.time(id).written.year ||
         (shares_with_next(draft, id) && draft.time(id + 1).written.year);
}

std::optional<CalendarTime> firm_date(const Draft& draft, TimeId id) {
  const Time& time = draft.time(id);
  const Meaning& meaning = time.meaning();
  if (!time.calendar || time.impossible || time.order_unsettled ||
      meaning.modifier >= TimeModifier::kAbout) {
    return std::nullopt;
  }
  CalendarTime date = *time.calendar;
  if (date.grain == Grain::kPartOfDay || (meaning.half_day_open && date.day && time.written.day)) {
    date = day_of(date);
  }
  if (date.grain == Grain::kSeason) date = coarsened(date, Grain::kYear);
  if (meaning.form != Meaning::Form::kFields ||
      (meaning.base && meaning.base->form != Meaning::Form::kFields)) {
    return time.basis == Basis::kGuessed ? std::nullopt : std::optional(date);
  }
  if (meaning.century_unwritten && time.basis == Basis::kGuessed) return std::nullopt;
  if (date.grain > Grain::kYear || time.written.year) return date;

  // The evaluator's year for a bare date is chosen to make the text consistent, so it proves
  // nothing.
  const bool shares = shares_with_next(draft, id) || time.expression->link != Link::kNone;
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

bool Gap::is_reversed() const {
  if (seconds >= 0) return false;
  if (cycle == 0) return true;
  return cycle > 300 * kDay && from.month == to.month && from.grain <= Grain::kDay;
}

Gap Gap::forward() const {
  if (seconds >= 0 || cycle == 0) return *this;
  Gap gap = *this;
  gap.to = cycle > 300 * kDay ? shifted(to, 1, Grain::kYear)
                              : shifted(to, static_cast<int>(cycle / kDay), Grain::kDay);
  const auto end = interval_of(gap.to);
  gap.seconds = seconds + (end ? static_cast<double>(end->start - interval_of(to)->start) : cycle);
  return gap;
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
  const bool year_known = from.year || to.year;
  const auto cycle = put_on_one_footing(from, to);
  if (!cycle) return std::nullopt;
  Grain grain = std::max(from.grain, to.grain);
  if (grain > Grain::kDay && grain < Grain::kYear && grain != Grain::kMonth &&
      from.grain != to.grain)
    grain = Grain::kYear;
  from.weekday = to.weekday = std::nullopt;
  Gap gap{coarsened(from, grain), coarsened(to, grain), 0, *cycle, year_known};
  const auto a = interval_of(gap.from);
  const auto b = interval_of(gap.to);
  if (!a || !b) return std::nullopt;
  gap.seconds = static_cast<double>(b->start - a->start);
  if (grain < Grain::kDay && from.utc_offset && to.utc_offset)
    gap.seconds -= 60.0 * (*to.utc_offset - *from.utc_offset);
  return gap;
}

std::optional<Gap> gap_between(const Draft& draft, TimeId from, TimeId to) {
  const auto a = firm_date(draft, from);
  const auto b = firm_date(draft, to);
  if (!a || !b) return std::nullopt;

  const bool open = is_half_open(draft, from, to) || is_half_open(draft, to, from);
  auto gap = gap_between(*a, *b);
  if (gap && open && gap->from.grain < Grain::kDay) {
    gap->cycle = kDay / 2;
    gap->seconds = std::fmod(std::fmod(gap->seconds, gap->cycle) + gap->cycle, gap->cycle);
  }
  return gap;
}

Fit fit_of(const Meaning& meaning, const Gap& written) {
  const Period& period = meaning.period;
  if (!period.amount) return Fit::kFits;
  const Grain smallest = period.rest.empty() ? period.unit : period.rest.back().unit;
  const Grain grain = std::min(smallest, Grain::kYear);
  const bool is_offset = meaning.form == Meaning::Form::kOffset;
  Gap gap = written.forward();
  // "The following year" counts pages of the calendar, whatever the distance.
  const bool turns_page =
      is_offset && !meaning.written.amount && smallest == grain && grain != Grain::kWeek;
  if (turns_page && gap.from.grain <= grain &&
      (gap.cycle == 0 || gap.cycle > 2 * seconds_in(grain))) {
    const double pages = units_between(gap.from, gap.to, grain).value_or(0);
    return pages == *period.amount  ? Fit::kFits
           : pages > *period.amount ? Fit::kTooShort
                                    : Fit::kTooLong;
  }
  // Whole turns of the cycle cannot be seen in the dates.
  if (gap.cycle > 0 && *seconds_in(period) > 0.9 * gap.cycle) return Fit::kFits;
  const Bounds claim = claimed(meaning, seconds_in(grain));
  const Bounds truth = allowed(gap, grain, is_offset);
  if (claim.most < truth.least) return Fit::kTooShort;
  return claim.least > truth.most ? Fit::kTooLong : Fit::kFits;
}

CalendarTime other_end(const Gap& gap, const Period& period, int sign) {
  CalendarTime end = shifted(sign > 0 ? gap.from : gap.to, period, sign);
  if (gap.cycle == 7 * kDay) return {.weekday = weekday_of(end)};
  if (gap.cycle == kDay) return {.grain = end.grain, .hour = end.hour, .minute = end.minute};
  if (!gap.year_known) end.year.reset();
  return end;
}

}  // namespace thence::checks
