// The encoder's vectors for some words of a sentence, kept in a byte a value for the rankers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/range.h"
#include "learn/encoder.h"

namespace thence {

class WordVectors {
 public:
  WordVectors() = default;
  // `kept` is in rising order.
  WordVectors(const Matrix&, std::span<const TokenId> kept);

  // Writes kVectorWidth values. To ask for a word that was not kept is our own bug, and throws
  // std::logic_error: read_sentence() lists those that are.
  void copy(TokenId, std::span<float> into) const;

 private:
  std::vector<TokenId> kept_;
  std::vector<std::int8_t> values_;
};

}  // namespace thence
