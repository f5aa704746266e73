// How far apart two moments may lie. Months and years have no fixed length, so a distance is the
// number of a unit's boundaries that lie between the two.
#pragma once

#include <cstdint>

namespace thence {

// Seconds since 1970, as in Interval.
using Moment = std::int64_t;

enum class Unit : std::uint8_t {
  kSecond,
  kDay,
  // Days, counted as if every month had 31. The same date of the next year is always 372 on, which
  // makes birthdays and anniversaries exact.
  kDate,
  kMonth,
  kYear,
};

inline constexpr std::int64_t kDatesInMonth = 31;
inline constexpr std::int64_t kDatesInYear = 12 * kDatesInMonth;
// More of any unit than the calendar holds.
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

// The number of the unit that holds the moment. Seconds and days count from 1970, and the other
// units from the year 0.
std::int64_t unit_number(Unit, Moment);

// The first moment of the unit with this number or, where there is none (30 February), of the next.
// A number beyond the calendar gives a moment at the calendar's edge.
Moment start_of_unit(Unit, std::int64_t number);

}  // namespace thence
