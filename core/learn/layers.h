// The trained parts that models are built from. All are immutable, so any thread may use them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "learn/kernels.h"
#include "learn/weights.h"

namespace thence {

// A dense layer with int8 weights and one scale for each output.
class Linear {
 public:
  Linear(const Weights&, const std::string& name, const Kernels& = vector_kernels());

  // Resizes `out` to fit the result. With kAdd it must already have that shape.
  void apply(const Matrix& in, Matrix& out, Output = Output::kStore) const;
  Matrix operator()(const Matrix& in, Output = Output::kStore) const;

 private:
  const Kernels* kernels_;
  std::size_t outputs_;
  PackedLayer packed_;
};

// Two dense layers with a rectifier between them.
class Perceptron {
 public:
  Perceptron(const Weights& weights, const std::string& name)
      : hidden_(weights, name + ".hidden"), output_(weights, name + ".output") {}

  Matrix operator()(const Matrix& in) const;

 private:
  Linear hidden_;
  Linear output_;
};

// An embedding table in int8, with one scale a row. It points into the weights, and copies nothing.
class Table {
 public:
  Table(const Weights&, const std::string& name, const Kernels& = vector_kernels());

  std::size_t rows() const { return scales_.size(); }
  std::size_t width() const { return width_; }
  // Adds the row of each hash to `sum`.
  void add(std::span<const std::uint32_t> hashes, std::span<float> sum) const;
  // Prefetches the rows of these hashes.
  void prefetch(std::span<const std::uint32_t> hashes) const;

 private:
  std::size_t row_of(std::uint32_t hash) const { return hash % static_cast<std::uint32_t>(rows()); }

  const Kernels* kernels_;
  std::span<const std::int8_t> values_;
  std::span<const float> scales_;
  std::size_t width_;
};

// Turns scores into probabilities, alike on every machine.
void softmax(std::span<float> scores);

inline std::size_t best_of(std::span<const float> scores) { return vector_kernels().best(scores); }

// These are defined in this library so that they are compiled with its vectorising flags.
void add(const float* a, const float* b, std::span<float> sums);
void multiply(const float* a, const float* b, std::span<float> products);
// Makes each value at least zero.
void rectify(std::span<float>);
// Quantizes values to multiples of 1 / `steps`, clamped to ±127, and converts them back.
void to_bytes(std::span<const float> values, float steps, std::int8_t* bytes);
void from_bytes(const std::int8_t* bytes, float steps, std::span<float> values);

// A score to which softmax gives a probability of practically zero.
inline constexpr float kImpossible = -1e9F;

}  // namespace thence
