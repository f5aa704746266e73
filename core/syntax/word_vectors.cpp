#include "syntax/word_vectors.h"

#include <algorithm>

namespace thence {
namespace {

// The vectors have a root mean square of one, so hardly any value passes 127 steps.
constexpr float kSteps = 24;

}  // namespace

WordVectors::WordVectors(const Matrix& vectors) : values_(vectors.rows() * kVectorWidth) {
  for (std::size_t r = 0; r < vectors.rows(); ++r) {
    const float* __restrict row = vectors[r].data();
    std::int8_t* __restrict into = &values_[r * kVectorWidth];
    for (std::size_t i = 0; i < kVectorWidth; ++i) {
      // Rounded while positive, where the cast that cuts off a fraction needs no branch.
      const int steps = static_cast<int>(row[i] * kSteps + 1024.5F) - 1024;
      into[i] = static_cast<std::int8_t>(std::clamp(steps, -127, 127));
    }
  }
}

void WordVectors::copy(TokenId token, std::span<float> into) const {
  const std::int8_t* __restrict row = &values_[token * kVectorWidth];
  float* __restrict out = into.data();
  for (std::size_t i = 0; i < kVectorWidth; ++i) out[i] = static_cast<float>(row[i]) * (1 / kSteps);
}

}  // namespace thence
