#include "learn/encoder.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace thence {
namespace {

constexpr std::size_t kLayers = 3;
constexpr std::size_t kHeads = 3;
constexpr std::size_t kHeadWidth = kVectorWidth / kHeads;

void convolve(std::span<const float> weights, Matrix& x) {
  using Row = std::array<float, kVectorWidth>;
  const Row zeros{};
  Row left{};
  for (std::size_t r = 0; r < x.rows(); ++r) {
    float* __restrict row = x[r].data();
    const float* __restrict right = r + 1 < x.rows() ? x[r + 1].data() : zeros.data();
    for (std::size_t i = 0; i < kVectorWidth; ++i) {
      const float own = row[i];
      row[i] = own + left[i] * weights[i] + right[i] * weights[kVectorWidth + i];
      left[i] = own;
    }
  }
}

}  // namespace

void score_pairs(const Kernels& kernels, Columns<const float> left, Columns<const float> right,
                 std::size_t words, std::size_t depth, std::span<const float> bias, Matrix& out) {
  thread_local Matrix transposed;
  thread_local std::vector<float> by_distance;
  const std::size_t width = padded(words);
  transposed.reshape(depth, words);
  const Columns<float> columns = transposed.write();
  for (std::size_t k = 0; k < depth; ++k) {
    for (std::size_t j = 0; j < words; ++j) columns[k][j] = right[j][k];
    std::fill(columns[k] + words, columns[k] + width, 0.0F);
  }
  out.reshape(words, words);
  kernels.multiply(left, transposed.read(), words, depth, width, out.write());

  const std::size_t reach = bias.size() / 2;
  by_distance.resize(2 * words);
  for (std::size_t d = 0; d < by_distance.size(); ++d) {
    by_distance[d] = bias[std::clamp(d + reach, words, words + 2 * reach) - words];
  }
  const float scale = 1 / std::sqrt(static_cast<float>(depth));
  for (std::size_t i = 0; i < words; ++i) {
    float* __restrict row = out[i].data();
    const float* __restrict shifted = &by_distance[words - i];
    for (std::size_t j = 0; j < words; ++j) row[j] = row[j] * scale + shifted[j];
    std::fill(row + words, row + width, kImpossible);
  }
}

Encoder::Encoder(const Weights& weights, const std::string& name, const Kernels& kernels)
    : kernels_(&kernels) {
  for (std::size_t n = 0; n < kLayers; ++n) {
    const std::string layer = name + ".layers." + std::to_string(n) + ".";
    const auto linear = [&](const char* part) { return Linear(weights, layer + part, kernels); };
    layers_.push_back({weights.floats(layer + "conv"), weights.floats(layer + "distance"),
                       linear("qkv"), linear("out"), linear("up"), linear("down")});
  }
}

void Encoder::attend(const Layer& layer, const Matrix& qkv, Matrix& out) const {
  thread_local Matrix scores;
  const std::size_t words = qkv.rows();
  const std::size_t biases = layer.distance.size() / kHeads;
  for (std::size_t head = 0; head < kHeads; ++head) {
    const std::size_t column = head * kHeadWidth;
    score_pairs(*kernels_, qkv.read(column), qkv.read(kVectorWidth + column), words, kHeadWidth,
                layer.distance.subspan(head * biases, biases), scores);
    kernels_->softmax(scores.write(), words, padded(words));
    kernels_->multiply(scores.read(), qkv.read(2 * kVectorWidth + column), words, words, kHeadWidth,
                       out.write(column));
  }
}

Matrix Encoder::encode(Matrix embedded) const {
  Matrix x = std::move(embedded);
  thread_local Matrix narrow;
  thread_local Matrix wide;
  narrow.reshape(x.rows(), kVectorWidth);
  const auto normalize = [&](Matrix& out) {
    kernels_->normalize(x.read(), x.rows(), kVectorWidth, out.write());
  };
  for (const Layer& layer : layers_) {
    convolve(layer.convolution, x);
    normalize(narrow);
    layer.qkv.apply(narrow, wide);
    attend(layer, wide, narrow);
    layer.out.apply(narrow, x, Output::kAdd);
    normalize(narrow);
    layer.up.apply(narrow, wide, Output::kRectify);
    layer.down.apply(wide, x, Output::kAdd);
  }
  normalize(x);
  return x;
}

Matrix embed(const Table& table, std::span<const WordFeatures> words) {
  Matrix embedded(words.size(), table.width());
  for (std::size_t w = 0; w < words.size(); ++w) {
    for (const std::uint32_t feature : words[w]) table.add(feature, embedded[w]);
  }
  return embedded;
}

}  // namespace thence
