#include "learn/packed_layer.h"

#include <numeric>
#include <stdexcept>

namespace thence {
namespace {

template <typename Number>
AlignedArray<Number> interleaved(const PackedLayer& layer) {
  constexpr std::size_t kGroup = sizeof(std::int32_t) / sizeof(Number);
  AlignedArray<Number> packed(layer.inputs * layer.outputs);
  for (std::size_t o = 0; o < layer.trained.size() / layer.inputs; ++o) {
    Number* column = packed.data() + o / kBlock * kBlock * layer.inputs + o % kBlock * kGroup;
    for (std::size_t i = 0; i < layer.inputs; i += kGroup) {
      std::copy_n(&layer.trained[o * layer.inputs + i], kGroup, column + i * kBlock);
    }
  }
  return packed;
}

std::int32_t correction_of(std::span<const std::int8_t> row, Packing packing) {
  if (packing == Packing::kQuads) return kQuadOffset * std::accumulate(row.begin(), row.end(), 0);
  std::int32_t sum = 0;
  for (std::size_t i = 0; i < row.size(); i += 4) {
    sum += row[i] * row[i + 2] + row[i + 1] * row[i + 3];
  }
  return sum;
}

}  // namespace

PackedLayer::PackedLayer(std::span<const std::int8_t> trained, std::span<const float> scales,
                         std::span<const float> biases, Packing packing)
    : inputs(trained.size() / scales.size()),
      outputs(padded(scales.size())),
      trained(trained),
      correction(outputs),
      scales(outputs),
      biases(outputs) {
  if (inputs % kBlock != 0 || inputs > kMaxInputs) {
    throw std::logic_error("the kernels cannot take a layer's number of inputs");
  }
  std::ranges::copy(scales, this->scales.begin());
  std::ranges::copy(biases, this->biases.begin());
  for (std::size_t o = 0; o < scales.size(); ++o) {
    correction[o] = correction_of(trained.subspan(o * inputs, inputs), packing);
  }
  if (packing == Packing::kQuads) {
    quads = interleaved<std::int8_t>(*this);
  } else {
    pairs = interleaved<std::int16_t>(*this);
  }
}

}  // namespace thence
