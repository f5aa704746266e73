#include "learn/encoder.h"

namespace thence {
namespace {

constexpr std::size_t kLayers = 3;
constexpr std::size_t kHeads = 3;
constexpr std::size_t kHeadWidth = kVectorWidth / kHeads;

std::vector<DistanceBias> mirrored(std::span<const float> biases) {
  std::vector<DistanceBias> heads;
  heads.reserve(kHeads);
  const std::size_t count = biases.size() / kHeads;
  for (std::size_t head = 0; head < kHeads; ++head) {
    const std::span<const float> own = biases.subspan(head * count, count);
    heads.emplace_back(std::vector(own.rbegin(), own.rend()));
  }
  return heads;
}

}  // namespace

Encoder::Encoder(const Weights& weights, const std::string& name, const Kernels& kernels)
    : kernels_(&kernels) {
  for (std::size_t n = 0; n < kLayers; ++n) {
    const std::string layer = name + ".layers." + std::to_string(n) + ".";
    const auto linear = [&](const char* part) { return Linear(weights, layer + part, kernels); };
    layers_.push_back({weights.floats(layer + "conv"), mirrored(weights.floats(layer + "distance")),
                       linear("qkv"), linear("out"), linear("up"), linear("down")});
  }
}

void Encoder::attend(const Layer& layer, const Matrix& qkv, Matrix& out) const {
  thread_local Matrix shares;  // A column for each word that attends.
  const std::size_t words = qkv.rows();
  shares.reshape(words, words);
  for (std::size_t head = 0; head < kHeads; ++head) {
    const std::size_t column = head * kHeadWidth;
    kernels_->score_pairs(qkv.read(kVectorWidth + column), qkv.read(column), words, kHeadWidth,
                          layer.distance[head], shares.write());
    kernels_->softmax(shares.write(), words, words);
    kernels_->mix(shares.read(), qkv.read(2 * kVectorWidth + column), words, kHeadWidth,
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
    kernels_->convolve(layer.convolution.data(), x.rows(), kVectorWidth, x.write());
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
  for (const WordFeatures& word : words) table.prefetch(word);
  Matrix embedded(words.size(), table.width());
  for (std::size_t w = 0; w < words.size(); ++w) table.add(words[w], embedded[w]);
  return embedded;
}

}  // namespace thence
