// The layers that the reader is built from. They point into its file. Each throws
// std::logic_error if the file's arrays do not have the sizes that it is given.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "learn/layers.h"
#include "reader/question.h"

namespace thence {

// These constants must match core/train/reader/model.py.
inline constexpr std::size_t kReaderWidth = 768;
inline constexpr std::size_t kReaderLayers = 12;
inline constexpr std::size_t kMostPieces = 512;
inline constexpr std::array<std::string_view, kHeads - 1> kPairHeads{"class", "antecedent",
                                                                     "reference", "order"};

std::span<const float> sized_floats(const Weights&, const std::string& name, std::size_t size);

class Dense {
 public:
  Dense(const Weights&, const std::string& name, std::size_t inputs, std::size_t outputs);

  // Resizes `out` to fit the result.
  void apply(const Matrix& in, Matrix& out) const;
  Matrix operator()(const Matrix& in) const;
  void add_to(Matrix& sums, const Matrix& in) const;

 private:
  WideLayer layer_;
};

class LayerNorm {
 public:
  LayerNorm(const Weights&, const std::string& name);

  void apply(Matrix&) const;

 private:
  std::span<const float> gains_;
  std::span<const float> biases_;
};

// A last layer with a few outputs, in floating point.
class Scorer {
 public:
  Scorer(const Weights&, const std::string& name, std::size_t inputs, std::size_t outputs);

  void add_scores(std::span<const float> in, Answer&) const;

 private:
  std::span<const float> weights_;
  std::span<const float> biases_;
};

}  // namespace thence
