// Stores the encoder's vectors for selected words of a sentence, quantized to one byte a value, for
// the rankers to read later.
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

  // Writes kVectorWidth values. Asking for a word that was not kept is a bug, and throws
  // std::logic_error. read_sentences() chooses the words to keep.
  void copy(TokenId, std::span<float> into) const;

 private:
  std::vector<TokenId> kept_;
  std::vector<std::int8_t> values_;
};

}  // namespace thence
