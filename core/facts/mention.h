// Finds the mentions in one sentence: the words that refer to a person or a thing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learn/matrix.h"
#include "timex/time_expression.h"

namespace thence {

struct Mention {
  enum class Form : std::uint8_t { kName, kPronoun, kDescription };

  TokenRange tokens;  // "Sir Owen Pryce", "he", or the noun of "his father". None overlap.
  TokenId head = 0;
  Form form = Form::kName;
  float person = 0;     // The probability that it is one person.
  float female = 0.5F;  // The probability that it is female, given that it is a person.
};

// In reading order. `vectors` are the encoder's, for this sentence.
std::vector<Mention> find_mentions(const Parse&, std::span<const TimeExpression>,
                                   const Matrix& vectors);

}  // namespace thence
