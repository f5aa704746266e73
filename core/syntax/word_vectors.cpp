#include "syntax/word_vectors.h"

#include <algorithm>
#include <stdexcept>

namespace thence {
namespace {

// Quantization steps per unit. The vectors have a root mean square of one, so few values are
// clipped at 127.
constexpr float kSteps = 24;

}  // namespace

WordVectors::WordVectors(const Matrix& vectors, std::span<const TokenId> kept)
    : kept_(kept.begin(), kept.end()), values_(kept.size() * kVectorWidth) {
  for (std::size_t n = 0; n < kept.size(); ++n) {
    to_bytes(vectors[kept[n]], kSteps, &values_[n * kVectorWidth]);
  }
}

void WordVectors::copy(TokenId token, std::span<float> into) const {
  const auto found = std::ranges::lower_bound(kept_, token);
  if (found == kept_.end() || *found != token)
    throw std::logic_error("a word's vector was not kept");
  const auto row = static_cast<std::size_t>(found - kept_.begin());
  from_bytes(&values_[row * kVectorWidth], kSteps, into.first(kVectorWidth));
}

}  // namespace thence
