// The inner loops of inference. The vector ones are chosen for the processor when the program
// runs, and give bit for bit what the plain ones give: products are summed as integers, and floats
// are added in one fixed order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "learn/matrix.h"

namespace thence {

inline constexpr std::size_t kMaxInputs = 256;
inline constexpr float kNormEpsilon = 1e-5F;
// Keeps the scale of an all-zero row finite.
inline constexpr float kLeastMagnitude = 1e-12F;

// int8 weights, laid out as [output / kBlock][input / 2][output % kBlock][input % 2], which is the
// order that the kernel reads them in. Both sizes are multiples of kBlock.
struct PackedLayer {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::vector<std::int8_t> weights;
  std::vector<float> scales;
  std::vector<float> biases;

  std::size_t index(std::size_t output, std::size_t input) const {
    return (output / kBlock * (inputs / 2) + input / 2) * kBlock * 2 + output % kBlock * 2 +
           input % 2;
  }
};

// What becomes of a layer's result.
enum class Output : std::uint8_t { kStore, kRectify, kAdd };

// Every `width` is a multiple of kBlock.
struct Kernels {
  // Rounds each row to int8 by its own greatest magnitude, and applies the layer.
  void (*linear)(const PackedLayer&, Columns<const float> in, std::size_t rows, Columns<float> out,
                 Output);
  // out[rows][width] = a[rows][depth] * b[depth][width]
  void (*multiply)(Columns<const float> a, Columns<const float> b, std::size_t rows,
                   std::size_t depth, std::size_t width, Columns<float> out);
  void (*softmax)(Columns<float>, std::size_t rows, std::size_t width);
  // Scales each row to a root mean square of one.
  void (*normalize)(Columns<const float> in, std::size_t rows, std::size_t width,
                    Columns<float> out);
};

const Kernels& vector_kernels();
const Kernels& plain_kernels();

// Below this, e^x counts as e^kLeastExponent, which keeps products clear of denormal numbers.
inline constexpr float kLeastExponent = -40;
inline constexpr float kLog2E = 1.44269504F;
// 2^x for x within a half of 0, highest power first.
inline constexpr float kExp2Terms[] = {0.00961813F, 0.0558755F, 0.240229F, 0.693127F, 1};

// Adds the kBlock partial sums that every instruction set keeps of a row.
inline float total_of(const float (&sums)[kBlock]) {
  float total = 0;
  for (std::size_t i = 0; i < kBlock; i += 4) {
    total += (sums[i] + sums[i + 1]) + (sums[i + 2] + sums[i + 3]);
  }
  return total;
}

}  // namespace thence
