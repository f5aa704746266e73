// The inner loops of inference. The vector versions are chosen for the processor at run time, and
// give the same bits as the plain ones: products are summed as integers, and floats are added in
// one fixed order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/packed_layer.h"

namespace thence {

inline constexpr std::size_t kMaxDepth = 64;
inline constexpr float kNormEpsilon = 1e-5F;
// Keeps the scale of an all-zero row finite.
inline constexpr float kLeastMagnitude = 1e-12F;

// What to do with a layer's result: store it, store it after ReLU, or add it to the output.
enum class Output : std::uint8_t { kStore, kRectify, kAdd };

// A learned bias for each distance between two words. Distances beyond the table use its edge
// value.
class DistanceBias {
 public:
  // The middle one is for a distance of zero.
  explicit DistanceBias(std::span<const float> centred)
      : reach_(static_cast<std::ptrdiff_t>(centred.size() / 2)), values_(kBlock, centred.front()) {
    values_.insert(values_.end(), centred.begin(), centred.end());
    values_.insert(values_.end(), kBlock, centred.back());
  }

  // The kBlock scores for `column - row` and the distances above it.
  const float* from(std::size_t row, std::size_t column) const {
    const std::ptrdiff_t first = -reach_ - static_cast<std::ptrdiff_t>(kBlock);
    return &values_[std::clamp(static_cast<std::ptrdiff_t>(column - row), first, reach_) - first];
  }

 private:
  std::ptrdiff_t reach_;
  std::vector<float> values_;
};

struct ScaledRow {
  const std::int8_t* values;
  float scale;
};

// Every `width` and `depth` is a multiple of kBlock. A kernel may write to the padding of a row.
struct Kernels {
  Packing packing;
  // Quantizes each row to int8, scaled by its own greatest magnitude, and applies the layer.
  void (*linear)(const PackedLayer&, Columns<const float> in, std::size_t rows, Columns<float> out,
                 Output);
  // Adds the rows to `sum`, one after another.
  void (*add_rows)(std::span<const ScaledRow>, std::size_t width, float* sum);
  // Depthwise convolution: adds to each row the row above times the first `width` weights, and the
  // row below times the next `width`.
  void (*convolve)(const float* weights, std::size_t rows, std::size_t width, Columns<float>);
  // Scales each row to a root mean square of one.
  void (*normalize)(Columns<const float> in, std::size_t rows, std::size_t width,
                    Columns<float> out);
  // out[i][j] = left[i] · right[j] / √depth + bias[j - i], for a depth of kMaxDepth at most.
  void (*score_pairs)(Columns<const float> left, Columns<const float> right, std::size_t words,
                      std::size_t depth, const DistanceBias&, Columns<float> out);
  // Applies softmax to each column, so that vector lanes are independent of each other.
  void (*softmax)(Columns<float>, std::size_t rows, std::size_t columns);
  // out[i] = the sum of shares[j][i] * values[j]
  void (*mix)(Columns<const float> shares, Columns<const float> values, std::size_t words,
              std::size_t width, Columns<float> out);
  // The index of the greatest score, or of the first if several are equal.
  std::size_t (*best)(std::span<const float>);
  // As `linear`, for a WideLayer. It does not support kRectify.
  void (*wide)(const WideLayer&, Columns<const float> in, std::size_t rows, Columns<float> out,
               Output);
  // The Gaussian error linear unit, approximated with the logistic function.
  void (*gelu)(Columns<float>, std::size_t rows, std::size_t width);
};

// The fastest for this processor.
const Kernels& vector_kernels();
const Kernels& plain_kernels();

// For tests: the kernels of the instruction set that Highway is told to use, and the best packing
// for it.
const Kernels& vector_kernels(Packing);
Packing best_packing();

// Exponents are clamped to this, which keeps products from becoming denormal.
inline constexpr float kLeastExponent = -40;
inline constexpr float kLog2E = 1.44269504F;
// Adding this to a small number rounds it to an integer, which is left in the sum's lowest bits.
inline constexpr float kRounder = 0x1.8p23F;
// The coefficients of a polynomial for 2^x on [-0.5, 0.5], highest power first.
inline constexpr float kExp2Terms[] = {0.00961813F, 0.0558755F, 0.240229F, 0.693127F, 1};
// gelu(x) = x / (1 + e^(x * (kGeluTerms[0] * x² + kGeluTerms[1])))
inline constexpr float kGeluTerms[] = {-0.0713548F, -1.5957691F};

// Adds the kBlock partial sums that every instruction set keeps.
inline float total_of(const float (&sums)[kBlock]) {
  float total = 0;
  for (std::size_t i = 0; i < kBlock; i += 4) {
    total += (sums[i] + sums[i + 1]) + (sums[i + 2] + sums[i + 3]);
  }
  return total;
}

}  // namespace thence
