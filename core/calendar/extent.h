// Bounds on the distance between two moments. Months and years have no fixed length, so a distance
// is measured as the number of unit boundaries that lie between the two.
#pragma once

#include <cstdint>

namespace thence {

// Seconds since 1970, as in Interval.
using Moment = std::int64_t;

enum class Unit : std::uint8_t {
  kSecond,
  kDay,
  // Days, counted as if every month had 31. The same date a year later is then always 372 units
  // away, which makes birthdays and anniversaries exact.
  kDate,
  kMonth,
  kYear,
};

inline constexpr std::int64_t kDatesInMonth = 31;
inline constexpr std::int64_t kDatesInYear = 12 * kDatesInMonth;
// Stands for "no limit". It exceeds the calendar's length in any unit.
inline constexpr std::int64_t kUnbounded = std::int64_t{1} << 44;

struct Extent {
  Unit unit = Unit::kSecond;
  std::int64_t least = 0;
  std::int64_t most = 0;

  constexpr Extent reversed() const { return {unit, -most, -least}; }
  friend constexpr bool operator==(const Extent&, const Extent&) = default;
};

inline constexpr Extent kSameMoment{};
inline constexpr Extent kNotEarlier{Unit::kSecond, 0, kUnbounded};

// The index of the unit that contains the moment. Seconds and days count from 1970, and the other
// units from the year 0.
std::int64_t unit_number(Unit, Moment);

// The first moment of the unit with this index. For a date that does not exist (30 February) it is
// the start of the next one that does. An index beyond the calendar is clamped to its edge.
Moment start_of_unit(Unit, std::int64_t number);

}  // namespace thence
