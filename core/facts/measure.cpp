#include "facts/measure.h"

#include <algorithm>
#include <cmath>

namespace thence {
namespace {

struct Amounts {
  double least = 0;
  double most = 0;
};

bool is_historic(const Period& period) {
  constexpr double kLongestYears = 3000;
  return period.amount && *seconds_in(period) <= kLongestYears * seconds_in(Grain::kYear);
}

// The smallest unit that is written. Decades and centuries count in years.
Grain grain_of(const Period& period) {
  return std::min(period.rest.empty() ? period.unit : period.rest.back().unit, Grain::kYear);
}

double count_of(const Period& period) { return *seconds_in(period) / seconds_in(grain_of(period)); }

// The tolerance of a round figure, such as "forty years" or "a century", with or without "about".
double rounding_of(const Period& period) {
  const double count = count_of(period);
  if (period.unit > Grain::kYear) return 0.2 * count;
  if (count < 20 || std::fmod(count, 5) != 0 || period.unit == Grain::kDay) return 0;
  return (std::fmod(count, 10) == 0 ? 0.08 : 0.04) * count;
}

Amounts hedged(const Meaning& meaning) {
  const double count = count_of(meaning.period);
  const double upper = meaning.amount_up_to && *meaning.period.amount > 0
                           ? *meaning.amount_up_to * count / *meaning.period.amount
                           : count;
  const double give = rounding_of(meaning.period);
  switch (meaning.modifier) {
    case TimeModifier::kAbout:
      return {count - std::max(1.0, 0.25 * count), upper + std::max(1.0, 0.25 * count)};
    case TimeModifier::kNearly:
      return {count - std::max(1.0, 0.3 * count), upper + give / 2};
    case TimeModifier::kMoreThan:
      // Nobody says "more than ten years" to mean thirty.
      return {count, 2 * upper + 3};
    case TimeModifier::kAtLeast:
      return {count, static_cast<double>(kUnbounded)};
    case TimeModifier::kLessThan:
    case TimeModifier::kAtMost:
      return {0, upper};
    default:
      return {count - give, upper + give};
  }
}

Extent scaled(Unit unit, Amounts amounts, double size) {
  const auto whole = [&](double amount) {
    return static_cast<std::int64_t>(std::clamp<double>(amount, 0, kUnbounded));
  };
  return {unit, whole(std::ceil(amounts.least * size)), whole(std::floor(amounts.most * size))};
}

// "The following year" counts calendar boundaries, and not elapsed time.
std::optional<Extent> calendar_units_crossed(const Meaning& meaning) {
  if (meaning.form != Meaning::Form::kOffset || meaning.written.amount) return std::nullopt;
  const auto units = static_cast<std::int64_t>(*meaning.period.amount);
  switch (meaning.period.unit) {
    case Grain::kDay:
      return Extent{Unit::kDay, units, units};
    case Grain::kWeek:
      return Extent{Unit::kDay, 7 * units - 7, 7 * units + 7};
    case Grain::kMonth:
      return Extent{Unit::kMonth, units, units};
    case Grain::kYear:
      return Extent{Unit::kYear, units, units};
    default:
      return std::nullopt;
  }
}

}  // namespace

Extent loose_extent(const Meaning& meaning) {
  const auto [least, most] = hedged(meaning);
  if (meaning.working_days) {
    // Every five working days include a weekend, and there may be holidays too.
    const double steps = least - (meaning.form == Meaning::Form::kDuration);
    return scaled(Unit::kDay, {steps + 2 * std::floor(steps / 5), 2 * most + 4}, 1);
  }
  if (const auto units = calendar_units_crossed(meaning)) return *units;
  const Grain grain = grain_of(meaning.period);
  const double seconds = seconds_in(grain);
  if (grain < Grain::kDay) return scaled(Unit::kSecond, {least - 0.5, most + 0.9}, seconds);
  // Some count both the first day and the last.
  if (grain == Grain::kDay) return scaled(Unit::kDay, {std::floor(least) - 1, std::ceil(most)}, 1);
  if (grain < Grain::kMonth)
    return scaled(Unit::kDay, {least - 0.6, most + 0.95}, seconds / kSecondsInDay);
  // From November to the next February is "a year" to those who count by the calendar.
  const double dates = std::round(seconds / seconds_in(Grain::kMonth)) * kDatesInMonth;
  return scaled(Unit::kDate, {least - 0.95, most + 0.95}, dates);
}

std::optional<Extent> exact_extent(const Meaning& meaning) {
  const Period& period = meaning.period;
  if (meaning.modifier != TimeModifier::kNone || meaning.amount_up_to || meaning.working_days ||
      !period.rest.empty() || rounding_of(period) > 0 ||
      *period.amount != std::floor(*period.amount))
    return std::nullopt;
  const auto count = static_cast<std::int64_t>(*period.amount);
  switch (period.unit) {
    case Grain::kDay:
      return Extent{Unit::kDay, count, count};
    case Grain::kWeek:
      return Extent{Unit::kDay, 7 * count - (count > 1 ? 3 : 1), 7 * count + (count > 1 ? 3 : 1)};
    case Grain::kMonth:
      return Extent{Unit::kDate, count * kDatesInMonth - 19, count * kDatesInMonth + 25};
    case Grain::kYear:
      return Extent{Unit::kYear, count, count};
    case Grain::kHour:
      return Extent{Unit::kSecond, 3600 * count - 1200, 3600 * count + 1200};
    default:
      return std::nullopt;
  }
}

bool is_measure(const Meaning& meaning) {
  return meaning.form == Meaning::Form::kDuration && is_historic(meaning.period) && !meaning.is_age;
}

const Meaning* step_in(const Meaning& meaning) {
  const Meaning& root = meaning.root();
  const bool is_step = root.form == Meaning::Form::kOffset && is_historic(root.period) &&
                       root.origin != Origin::kNone && root.period.unit != Grain::kWeekend &&
                       root.period.unit != Grain::kQuarter && root.period.unit != Grain::kSeason;
  const bool only_narrowed =
      &root == &meaning || (meaning.base.get() == &root && meaning.form == Meaning::Form::kFields);
  return is_step && only_narrowed && !root.keeps_grain ? &root : nullptr;
}

}  // namespace thence
