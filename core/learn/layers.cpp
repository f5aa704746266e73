#include "learn/layers.h"

#include <stdexcept>

namespace thence {

Linear::Linear(const Weights& weights, const std::string& name, const Kernels& kernels)
    : kernels_(&kernels),
      outputs_(weights.floats(name + ".scale").size()),
      packed_(weights.int8s(name + ".weight"), weights.floats(name + ".scale"),
              weights.floats(name + ".bias"), kernels.packing) {}

void Linear::apply(const Matrix& in, Matrix& out, Output output) const {
  if (in.width() != packed_.inputs) throw std::logic_error("a layer's input does not fit it");
  out.reshape(in.rows(), outputs_);
  kernels_->linear(packed_, in.read(), in.rows(), out.write(), output);
}

Matrix Linear::operator()(const Matrix& in, Output output) const {
  Matrix out;
  apply(in, out, output);
  return out;
}

Matrix Perceptron::operator()(const Matrix& in) const {
  thread_local Matrix hidden;
  hidden_.apply(in, hidden, Output::kRectify);
  return output_(hidden);
}

Table::Table(const Weights& weights, const std::string& name, const Kernels& kernels)
    : kernels_(&kernels),
      values_(weights.int8s(name + ".weight")),
      scales_(weights.floats(name + ".scale")),
      width_(values_.size() / scales_.size()) {}

void Table::add(std::span<const std::uint32_t> hashes, std::span<float> sum) const {
  constexpr std::size_t kRowsAtOnce = 64;
  ScaledRow found[kRowsAtOnce];
  while (!hashes.empty()) {
    const std::size_t count = std::min(hashes.size(), kRowsAtOnce);
    for (std::size_t n = 0; n < count; ++n) {
      const std::size_t row = row_of(hashes[n]);
      found[n] = {&values_[row * width_], scales_[row]};
    }
    kernels_->add_rows({found, count}, width_, sum.data());
    hashes = hashes.subspan(count);
  }
}

void Table::prefetch(std::span<const std::uint32_t> hashes) const {
  for (const std::uint32_t hash : hashes) {
    const std::size_t row = row_of(hash);
    __builtin_prefetch(&scales_[row]);
    __builtin_prefetch(&values_[row * width_]);
    __builtin_prefetch(&values_[(row + 1) * width_ - 1]);
  }
}

void softmax(std::span<float> scores) {
  if (!scores.empty()) plain_kernels().softmax({scores.data(), 1}, scores.size(), 1);
}

void add(const float* a, const float* b, std::span<float> sums) {
  for (float& sum : sums) sum = *a++ + *b++;
}

void multiply(const float* a, const float* b, std::span<float> products) {
  for (float& product : products) product = *a++ * *b++;
}

void to_bytes(std::span<const float> values, float steps, std::int8_t* bytes) {
  for (const float value : values) {
    // Rounds without a branch: the offset makes the value positive, so the cast truncates
    // downwards.
    const float offset = std::min(std::max(value * steps + 1024.5F, 1024.0F - 127), 1024.0F + 127);
    *bytes++ = static_cast<std::int8_t>(static_cast<int>(offset) - 1024);
  }
}

void from_bytes(const std::int8_t* bytes, float steps, std::span<float> values) {
  for (float& value : values) value = static_cast<float>(*bytes++) * (1 / steps);
}

void rectify(std::span<float> values) {
  for (float& value : values) value = value > 0 ? value : 0;
}

}  // namespace thence
