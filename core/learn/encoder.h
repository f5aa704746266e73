// Gives each word of a sentence a vector, as the Stack of core/train/encoder.py does. A layer is a
// depthwise convolution, attention with a bias by distance, and a feed-forward block.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "learn/layers.h"
#include "learn/word_features.h"

namespace thence {

inline constexpr std::size_t kVectorWidth = 96;

class Encoder {
 public:
  Encoder(const Weights&, const std::string& name, const Kernels& = vector_kernels());

  Matrix encode(Matrix embedded) const;

 private:
  struct Layer {
    std::span<const float> convolution;
    // For each head, the bias by distance from the key to the query.
    std::vector<DistanceBias> distance;
    Linear qkv;
    Linear out;
    Linear up;
    Linear down;
  };

  void attend(const Layer&, const Matrix& qkv, Matrix& out) const;

  const Kernels* kernels_;
  std::vector<Layer> layers_;
};

// The sum of the rows of each word's features.
Matrix embed(const Table&, std::span<const WordFeatures>);

}  // namespace thence
