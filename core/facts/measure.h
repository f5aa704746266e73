// What a writer may mean by a length or a step. People round, count both ends and hedge, so "five
// years" covers a range.
#pragma once

#include <cstdint>

#include "calendar/extent.h"
#include "timex/meaning.h"

namespace thence {

// All that the words can fairly mean, forwards. The meaning has an amount.
Extent loose_extent(const Meaning&);

// What a careful writer means: "five years later" is five on in the count of years. Nothing for a
// hedge or a round figure.
std::optional<Extent> exact_extent(const Meaning&);

// From a birth to any day at an age from `least` to `most`.
constexpr Extent at_age(int least, int most) {
  // One born on a leap day may count from 28 February.
  return {Unit::kDate, least * kDatesInYear - (least > 0), (most + 1) * kDatesInYear - 1};
}

constexpr Extent within_days(std::int64_t before, std::int64_t after) {
  return {Unit::kDay, -before, after};
}

// A length with an amount, short enough for history.
bool is_measure(const Meaning&);

// The step of an offset, which may lie under other fields: "the next day" of "the next morning".
const Meaning* step_in(const Meaning&);

}  // namespace thence
