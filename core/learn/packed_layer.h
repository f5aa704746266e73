// A dense layer's int8 weights, rearranged into the order in which a kernel reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/matrix.h"

namespace thence {

inline constexpr std::size_t kMaxInputs = 192;

// Both layouts are [output / kBlock][input / n][output % kBlock][input % n], where n is how many
// inputs fit in 32 bits.
enum class Packing : std::uint8_t {
  // Weights widened to 16 bits, for processors whose byte multiplication saturates or is missing.
  kPairs,
  // Weights as bytes, for the instructions that add four products of bytes to a sum.
  kQuads,
};

// x86 multiplies signed bytes only by unsigned ones, so there this offset makes each input
// unsigned.
#ifdef __aarch64__
inline constexpr std::int32_t kQuadOffset = 0;
#else
inline constexpr std::int32_t kQuadOffset = 128;
#endif

struct PackedLayer {
  // `trained` has a row for each of `scales` and `biases`, and must outlive this.
  PackedLayer(std::span<const std::int8_t> trained, std::span<const float> scales,
              std::span<const float> biases, Packing);

  // Both are multiples of kBlock.
  std::size_t inputs;
  std::size_t outputs;
  std::span<const std::int8_t> trained;  // What the plain kernel reads.
  AlignedArray<std::int16_t> pairs;
  AlignedArray<std::int8_t> quads;
  // For each output, the constant that the kernel's way of multiplying adds to the sum. It is
  // subtracted afterwards.
  std::vector<std::int32_t> correction;
  std::vector<float> scales;
  std::vector<float> biases;
};

// The largest magnitude of a WideLayer's weight. Two products of such a weight and a byte fit in 16
// bits, so byte multiplication cannot saturate on any x86 processor.
inline constexpr std::int8_t kMostWideWeight = 63;

// A dense layer of any size, packed as kQuads, that points into a weights file. Its numbers of
// inputs and outputs are multiples of kBlock.
struct WideLayer {
  std::span<const std::int8_t> quads;
  // Each input is multiplied by its scale before quantization, as in SmoothQuant, so that a few
  // huge inputs do not round the rest to zero.
  std::span<const float> input_scales;
  // These three have a value for each output.
  std::span<const float> sums;  // The sum of the output's weights.
  std::span<const float> scales;
  std::span<const float> biases;

  std::size_t inputs() const { return input_scales.size(); }
  std::size_t outputs() const { return scales.size(); }
};

// The index of a weight in the kQuads layout.
constexpr std::size_t index_in_quads(std::size_t inputs, std::size_t output, std::size_t input) {
  return (output / kBlock * inputs + input / 4 * 4) * kBlock + output % kBlock * 4 + input % 4;
}

}  // namespace thence
