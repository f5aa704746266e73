// The encoder's vector for each word of a sentence, kept in a byte a value for the rankers.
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
  explicit WordVectors(const Matrix&);

  // Writes kVectorWidth values.
  void copy(TokenId, std::span<float> into) const;

 private:
  std::vector<std::int8_t> values_;
};

}  // namespace thence
