// Rows of floats, padded so that vector instructions of any width can take a row whole.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace thence {

// The floats in the widest vector that the kernels use.
inline constexpr std::size_t kBlock = 16;

constexpr std::size_t padded(std::size_t count) { return (count + kBlock - 1) / kBlock * kBlock; }

// Some columns of a matrix.
template <typename Float>
struct Columns {
  Float* data = nullptr;
  std::size_t stride = 0;

  Float* operator[](std::size_t row) const { return data + row * stride; }
};

class Matrix {
 public:
  Matrix() = default;
  // Filled with zeros.
  Matrix(std::size_t rows, std::size_t width)
      : rows_(rows), width_(width), values_(rows * padded(width)) {}

  // Changes the shape, keeping the memory. What it holds afterwards is unspecified.
  void reshape(std::size_t rows, std::size_t width) {
    rows_ = rows;
    width_ = width;
    if (values_.size() < rows * stride()) values_.resize(rows * stride());
  }

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }
  std::span<float> operator[](std::size_t row) { return {&values_[row * stride()], width_}; }
  std::span<const float> operator[](std::size_t row) const {
    return {&values_[row * stride()], width_};
  }
  Columns<const float> read(std::size_t from = 0) const {
    return {values_.data() + from, stride()};
  }
  Columns<float> write(std::size_t from = 0) { return {values_.data() + from, stride()}; }

 private:
  std::size_t stride() const { return padded(width_); }

  std::size_t rows_ = 0;
  std::size_t width_ = 0;
  std::vector<float> values_;
};

}  // namespace thence
