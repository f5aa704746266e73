// The kernels in plain C++: what the vector ones are tested against, and what runs on a processor
// that Highway has no vectors for.
#include <algorithm>
#include <bit>
#include <cmath>

#include "learn/kernels.h"

namespace thence {
namespace {

void linear(const PackedLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
            Output output) {
  for (std::size_t r = 0; r < rows; ++r) {
    float greatest = kLeastMagnitude;
    for (std::size_t i = 0; i < layer.inputs; ++i)
      greatest = std::max(greatest, std::abs(in[r][i]));
    std::int32_t rounded[kMaxInputs] = {};
    for (std::size_t i = 0; i < layer.inputs; ++i) {
      rounded[i] = static_cast<std::int32_t>(std::lrint(in[r][i] * (127 / greatest)));
    }
    for (std::size_t o = 0; o < layer.outputs; ++o) {
      std::int32_t sum = 0;
      for (std::size_t i = 0; i < layer.inputs; ++i) {
        sum += rounded[i] * layer.weights[layer.index(o, i)];
      }
      const float value =
          static_cast<float>(sum) * (layer.scales[o] * (greatest / 127)) + layer.biases[o];
      out[r][o] = output == Output::kAdd       ? out[r][o] + value
                  : output == Output::kRectify ? std::max(value, 0.0F)
                                               : value;
    }
  }
}

void multiply(Columns<const float> a, Columns<const float> b, std::size_t rows, std::size_t depth,
              std::size_t width, Columns<float> out) {
  for (std::size_t r = 0; r < rows; ++r) {
    std::fill_n(out[r], width, 0.0F);
    for (std::size_t k = 0; k < depth; ++k) {
      for (std::size_t c = 0; c < width; ++c) out[r][c] += a[r][k] * b[k][c];
    }
  }
}

float exponential(float x) {
  const float power = std::max(x, kLeastExponent) * kLog2E;
  const auto whole = static_cast<std::int32_t>(std::lrint(power));
  const float rest = power - static_cast<float>(whole);
  float value = 0;
  for (const float term : kExp2Terms) value = value * rest + term;
  return value * std::bit_cast<float>((whole + 127) << 23);
}

void softmax(Columns<float> values, std::size_t rows, std::size_t width) {
  for (std::size_t r = 0; r < rows; ++r) {
    float* row = values[r];
    const float greatest = *std::max_element(row, row + width);
    float sums[kBlock] = {};
    for (std::size_t c = 0; c < width; ++c) {
      row[c] = exponential(row[c] - greatest);
      sums[c % kBlock] += row[c];
    }
    const float scale = 1 / total_of(sums);
    for (std::size_t c = 0; c < width; ++c) row[c] *= scale;
  }
}

void normalize(Columns<const float> in, std::size_t rows, std::size_t width, Columns<float> out) {
  for (std::size_t r = 0; r < rows; ++r) {
    float sums[kBlock] = {};
    for (std::size_t c = 0; c < width; ++c) sums[c % kBlock] += in[r][c] * in[r][c];
    const float scale = 1 / std::sqrt(total_of(sums) / static_cast<float>(width) + kNormEpsilon);
    for (std::size_t c = 0; c < width; ++c) out[r][c] = in[r][c] * scale;
  }
}

}  // namespace

const Kernels& plain_kernels() {
  static constexpr Kernels kKernels{linear, multiply, softmax, normalize};
  return kKernels;
}

}  // namespace thence
