// A dense layer's int8 weights, in the order that a kernel reads them in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/matrix.h"

namespace thence {

inline constexpr std::size_t kMaxInputs = 192;

// Both are [output / kBlock][input / n][output % kBlock][input % n], for n inputs in 32 bits.
enum class Packing : std::uint8_t {
  // Widened to 16 bits, for processors whose products of bytes saturate or are missing.
  kPairs,
  // For the instructions that add four products of bytes to a sum.
  kQuads,
};

// x86 multiplies signed bytes only by unsigned ones, so there this is added to each input.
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
  // What a kernel's way of multiplying adds to each output's sum, whatever the inputs.
  std::vector<std::int32_t> surplus;
  std::vector<float> scales;
  std::vector<float> biases;
};

// Two products of such a weight and a byte fit in 16 bits, so every x86 processor can multiply
// bytes.
inline constexpr std::int8_t kMostWideWeight = 63;

// A layer of any size that is read where it lies, packed as kQuads. It has a multiple of kBlock
// inputs and outputs.
struct WideLayer {
  std::span<const std::int8_t> quads;
  // Each input is first multiplied by this, so that a few huge ones do not drown the rest.
  std::span<const float> evening;
  // These three have a value for each output.
  std::span<const float> sums;  // Of its weights.
  std::span<const float> scales;
  std::span<const float> biases;

  std::size_t inputs() const { return evening.size(); }
  std::size_t outputs() const { return scales.size(); }
};

// Where kQuads has a weight.
constexpr std::size_t place_in_quads(std::size_t inputs, std::size_t output, std::size_t input) {
  return (output / kBlock * inputs + input / 4 * 4) * kBlock + output % kBlock * 4 + input % 4;
}

}  // namespace thence
