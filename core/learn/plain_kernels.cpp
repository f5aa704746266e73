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
    std::int16_t rounded[kMaxInputs] = {};
    for (std::size_t i = 0; i < layer.inputs; ++i) {
      rounded[i] = static_cast<std::int16_t>(std::lrint(in[r][i] * (127 / greatest)));
    }
    for (std::size_t o = 0; o < layer.trained.size() / layer.inputs; ++o) {
      std::int32_t sum = 0;
      for (std::size_t i = 0; i < layer.inputs; ++i) {
        sum += rounded[i] * layer.trained[o * layer.inputs + i];
      }
      const float value =
          static_cast<float>(sum) * (layer.scales[o] * (greatest / 127)) + layer.biases[o];
      out[r][o] = output == Output::kAdd       ? out[r][o] + value
                  : output == Output::kRectify ? std::max(value, 0.0F)
                                               : value;
    }
  }
}

void add_rows(std::span<const ScaledRow> rows, std::size_t width, float* sum) {
  for (const auto [values, scale] : rows) {
    for (std::size_t c = 0; c < width; ++c) sum[c] += scale * static_cast<float>(values[c]);
  }
}

void convolve(const float* weights, std::size_t rows, std::size_t width, Columns<float> values) {
  for (std::size_t c = 0; c < width; ++c) {
    float above = 0;
    for (std::size_t r = 0; r < rows; ++r) {
      const float own = values[r][c];
      const float below = r + 1 < rows ? values[r + 1][c] : 0;
      values[r][c] = own + above * weights[c] + below * weights[width + c];
      above = own;
    }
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

void score_pairs(Columns<const float> left, Columns<const float> right, std::size_t words,
                 std::size_t depth, const DistanceBias& bias, Columns<float> out) {
  const float scale = 1 / std::sqrt(static_cast<float>(depth));
  for (std::size_t i = 0; i < words; ++i) {
    for (std::size_t j = 0; j < words; ++j) {
      float sum = 0;
      for (std::size_t k = 0; k < depth; ++k) sum += left[i][k] * right[j][k];
      out[i][j] = sum * scale + *bias.from(i, j);
    }
  }
}

float exponential(float x) {
  const float power = std::max(x, kLeastExponent) * kLog2E;
  const float whole = power + kRounder;
  const float rest = power - (whole - kRounder);
  float value = kExp2Terms[0];
  for (const float term : std::span(kExp2Terms).subspan(1)) value = value * rest + term;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) +
                              (std::bit_cast<std::uint32_t>(whole) << 23));
}

void softmax(Columns<float> values, std::size_t rows, std::size_t columns) {
  for (std::size_t c = 0; c < columns; ++c) {
    float greatest = values[0][c];
    for (std::size_t r = 1; r < rows; ++r) greatest = std::max(greatest, values[r][c]);
    float sums[kBlock] = {};
    for (std::size_t r = 0; r < rows; ++r) {
      values[r][c] = exponential(values[r][c] - greatest);
      sums[r % kBlock] += values[r][c];
    }
    const float scale = 1 / total_of(sums);
    for (std::size_t r = 0; r < rows; ++r) values[r][c] *= scale;
  }
}

void mix(Columns<const float> shares, Columns<const float> values, std::size_t words,
         std::size_t width, Columns<float> out) {
  for (std::size_t i = 0; i < words; ++i) {
    std::fill_n(out[i], width, 0.0F);
    for (std::size_t j = 0; j < words; ++j) {
      for (std::size_t c = 0; c < width; ++c) out[i][c] += shares[j][i] * values[j][c];
    }
  }
}

std::size_t best(std::span<const float> scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

void wide(const WideLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
          Output output) {
  const std::size_t inputs = layer.inputs();
  std::vector<std::int16_t> rounded(inputs);
  for (std::size_t r = 0; r < rows; ++r) {
    float greatest = kLeastMagnitude;
    for (std::size_t i = 0; i < inputs; ++i)
      greatest = std::max(greatest, std::abs(in[r][i] * layer.input_scales[i]));
    for (std::size_t i = 0; i < inputs; ++i) {
      rounded[i] = static_cast<std::int16_t>(
          std::lrint(in[r][i] * layer.input_scales[i] * (127 / greatest)));
    }
    for (std::size_t first = 0; first < layer.outputs(); first += kBlock) {
      std::int32_t sums[kBlock] = {};
      for (std::size_t i = 0; i < inputs; i += 4) {
        const std::int8_t* weights = &layer.quads[index_in_quads(inputs, first, i)];
        for (std::size_t n = 0; n < 4 * kBlock; ++n) sums[n / 4] += rounded[i + n % 4] * weights[n];
      }
      for (std::size_t o = first; o < first + kBlock; ++o) {
        const float value =
            static_cast<float>(sums[o - first]) * (layer.scales[o] * (greatest / 127)) +
            layer.biases[o];
        out[r][o] = output == Output::kAdd ? out[r][o] + value : value;
      }
    }
  }
}

void gelu(Columns<float> values, std::size_t rows, std::size_t width) {
  for (std::size_t r = 0; r < rows; ++r) {
    for (float& x : std::span(values[r], width)) {
      x /=
          1 + exponential(std::min(x * (kGeluTerms[0] * (x * x) + kGeluTerms[1]), -kLeastExponent));
    }
  }
}

}  // namespace

const Kernels& plain_kernels() {
  static constexpr Kernels kKernels{
      Packing::kQuads, linear, add_rows, convolve, normalize, score_pairs,
      softmax,         mix,    best,     wide,     gelu};
  return kKernels;
}

}  // namespace thence
