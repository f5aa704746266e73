// What the classifier of tenses sees of a date: the words and the grammar around it, and nothing
// of its value. It can so tell where a date ought to lie, whatever was typed.
#pragma once

#include <cstdint>
#include <span>

#include "learn/features.h"
#include "timex/time_expression.h"

namespace thence {

// Whether the time is a step back or on from the time of writing: "tomorrow", "two years ago".
bool is_offset_from_now(const Meaning&);

Features tense_features(const Parse&, std::span<const TimeExpression>, std::uint32_t time);

}  // namespace thence
