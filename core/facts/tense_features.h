// The features of a date for the tense classifier: the words and the grammar around it, but nothing
// of its value. So the classifier predicts whether the date should be past or future, whatever was
// typed.
#pragma once

#include <cstdint>
#include <span>

#include "learn/hashed_features.h"
#include "timex/time_expression.h"

namespace thence {

// Whether the time is a step back or on from the time of writing: "tomorrow", "two years ago".
bool is_offset_from_now(const Meaning&);

Features tense_features(const Parse&, std::span<const TimeExpression>, std::uint32_t time);

}  // namespace thence
