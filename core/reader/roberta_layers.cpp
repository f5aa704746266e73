#include "reader/roberta_layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace thence {
namespace {

template <typename Number>
std::span<const Number> sized(std::span<const Number> array, const std::string& name,
                              std::size_t size) {
  if (array.size() != size) throw std::logic_error("its array " + name + " has the wrong size");
  return array;
}

}  // namespace

std::span<const float> sized_floats(const Weights& weights, const std::string& name,
                                    std::size_t size) {
  return sized(weights.floats(name), name, size);
}

Dense::Dense(const Weights& weights, const std::string& name, std::size_t inputs,
             std::size_t outputs)
    : layer_{.quads = sized(weights.int8s(name + ".quads"), name, inputs * outputs),
             .input_scales = sized_floats(weights, name + ".evening", inputs),
             .sums = sized_floats(weights, name + ".sums", outputs),
             .scales = sized_floats(weights, name + ".scale", outputs),
             .biases = sized_floats(weights, name + ".bias", outputs)} {
  // The kernels turn these sums of int8 weights into integers.
  const auto is_possible = [&](float sum) {
    return std::abs(sum) <= 128 * static_cast<float>(inputs);
  };
  if (!std::ranges::all_of(layer_.sums, is_possible))
    throw std::logic_error("its array " + name + " is damaged");
}

void Dense::apply(const Matrix& in, Matrix& out) const {
  out.reshape(in.rows(), layer_.outputs());
  vector_kernels().wide(layer_, in.read(), in.rows(), out.write(), Output::kStore);
}

Matrix Dense::operator()(const Matrix& in) const {
  Matrix out;
  apply(in, out);
  return out;
}

void Dense::add_to(Matrix& sums, const Matrix& in) const {
  vector_kernels().wide(layer_, in.read(), in.rows(), sums.write(), Output::kAdd);
}

LayerNorm::LayerNorm(const Weights& weights, const std::string& name)
    : gains_(sized_floats(weights, name + ".weight", kReaderWidth)),
      biases_(sized_floats(weights, name + ".bias", kReaderWidth)) {}

void LayerNorm::apply(Matrix& values) const {
  for (std::size_t r = 0; r < values.rows(); ++r) {
    const std::span<float> row = values[r];
    float sums[kBlock] = {};
    for (std::size_t c = 0; c < kReaderWidth; c += kBlock) {
      for (std::size_t n = 0; n < kBlock; ++n) sums[n] += row[c + n];
    }
    const float mean = total_of(sums) / kReaderWidth;
    for (std::size_t c = 0; c < kReaderWidth; ++c) row[c] -= mean;
    vector_kernels().normalize(values.read().from(r), 1, kReaderWidth, values.write().from(r));
    multiply(row.data(), gains_.data(), row);
    add(row.data(), biases_.data(), row);
  }
}

Scorer::Scorer(const Weights& weights, const std::string& name, std::size_t inputs,
               std::size_t outputs)
    : weights_(sized_floats(weights, name + ".weight", inputs * outputs)),
      biases_(sized_floats(weights, name + ".bias", outputs)) {}

void Scorer::add_scores(std::span<const float> in, Answer& scores) const {
  for (std::size_t o = 0; o < biases_.size(); ++o) {
    scores.push_back(
        std::inner_product(in.begin(), in.end(), &weights_[o * in.size()], biases_[o]));
  }
}

}  // namespace thence
