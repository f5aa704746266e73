// Combines the reader's scores with those of an embedded model.
#pragma once

#include <span>
#include <string>

#include "models/models.h"

namespace thence {

// Replaces `scores` with a weighted sum of them and the reader's scores, `read`. The weights were
// tuned for each `decision`. Does nothing if the reader could not answer.
inline void combine_scores(const std::string& decision, std::span<float> scores,
                           std::span<const float> read) {
  if (read.empty()) return;
  const std::span<const float> trust = adapter_weights().floats("trust." + decision);
  for (std::size_t n = 0; n < scores.size(); ++n)
    scores[n] = trust[0] * scores[n] + trust[1] * read[n];
}

}  // namespace thence
