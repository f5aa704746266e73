// The encoder's scores for each "then" and "than", which depend on its sentence alone.
#pragma once

#include <span>
#include <vector>

#include "then/then.h"

namespace thence {

struct ThenReading {
  TokenId token = 0;
  // Computed with the word blanked out, so that it does not depend on which was typed.
  float than_probability = 0;
  ThenShares scores{};  // For each class, before softmax. Only a "then" has them.
};

// `words` and `vectors` are the sentence's own.
std::vector<ThenReading> read_thens(const Sentence&, std::span<const WordFeatures> words,
                                    const Matrix& vectors);

}  // namespace thence
