#include "learn/layers.h"

#include <stdexcept>

namespace thence {

Linear::Linear(const Weights& weights, const std::string& name, const Kernels& kernels)
    : kernels_(&kernels) {
  const auto values = weights.int8s(name + ".weight");
  const auto scales = weights.floats(name + ".scale");
  const auto biases = weights.floats(name + ".bias");
  outputs_ = scales.size();
  const std::size_t inputs = values.size() / outputs_;
  if (inputs % kBlock != 0 || inputs > kMaxInputs) {
    throw std::logic_error("the kernels cannot take the inputs of " + name);
  }
  packed_ = {inputs,
             padded(outputs_),
             std::vector<std::int8_t>(inputs * padded(outputs_)),
             {scales.begin(), scales.end()},
             {biases.begin(), biases.end()}};
  packed_.scales.resize(packed_.outputs);
  packed_.biases.resize(packed_.outputs);
  for (std::size_t o = 0; o < outputs_; ++o) {
    for (std::size_t i = 0; i < inputs; ++i) {
      packed_.weights[packed_.index(o, i)] = values[o * inputs + i];
    }
  }
}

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

Table::Table(const Weights& weights, const std::string& name)
    : values_(weights.int8s(name + ".weight")),
      scales_(weights.floats(name + ".scale")),
      width_(values_.size() / scales_.size()) {}

void Table::add(std::uint32_t hash, std::span<float> sum) const {
  const std::size_t row = hash % static_cast<std::uint32_t>(rows());
  const float scale = scales_[row];
  const std::int8_t* __restrict values = &values_[row * width_];
  float* __restrict into = sum.data();
  for (std::size_t i = 0; i < sum.size(); ++i) into[i] += scale * static_cast<float>(values[i]);
}

void softmax(std::span<float> scores) {
  thread_local std::vector<float> row;
  row.assign(padded(scores.size()), kImpossible);
  std::copy(scores.begin(), scores.end(), row.begin());
  vector_kernels().softmax({row.data(), 0}, 1, row.size());
  std::copy_n(row.begin(), scores.size(), scores.begin());
}

}  // namespace thence
