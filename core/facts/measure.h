// Converts a length or a step into the range of gaps that a writer may mean by it. People round,
// count both ends and hedge, so "five years" covers a range.
#pragma once

#include <cstdint>

#include "calendar/extent.h"
#include "timex/meaning.h"

namespace thence {

// The widest gap that the words can fairly mean, as a forward gap. The meaning must have an amount.
Extent loose_extent(const Meaning&);

// The gap that a careful writer means: "five years later" adds exactly five to the year. Nothing
// for a hedge or a round figure.
std::optional<Extent> exact_extent(const Meaning&);

// The gap from a birth to any day on which the age is between `least` and `most`.
constexpr Extent at_age(int least, int most) {
  // One born on a leap day may count from 28 February.
  return {Unit::kDate, least * kDatesInYear - (least > 0), (most + 1) * kDatesInYear - 1};
}

constexpr Extent within_days(std::int64_t before, std::int64_t after) {
  return {Unit::kDay, -before, after};
}

// Whether the meaning is a length with an amount, of at most 3,000 years.
bool is_measure(const Meaning&);

// The step within an offset, if it has one. Other fields may narrow it: the step of "the next
// morning" is "the next day".
const Meaning* step_in(const Meaning&);

}  // namespace thence
