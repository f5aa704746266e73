// Rows of floats, padded and aligned so that vector instructions of any width can take a row whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace thence {

// The floats in the widest vector that the kernels use.
inline constexpr std::size_t kBlock = 16;

constexpr std::size_t padded(std::size_t count) { return (count + kBlock - 1) / kBlock * kBlock; }

// A zero-filled array that starts on a cache line. It over-allocates, since an aligned `new` would
// take the allocator's slow path.
template <typename Number>
class AlignedArray {
 public:
  AlignedArray() = default;
  explicit AlignedArray(std::size_t size) : size_(size), room_(size + kLine / sizeof(Number)) {}
  AlignedArray(const AlignedArray& other) : AlignedArray(other.size()) {
    std::copy_n(other.data(), size_, data());
  }
  AlignedArray(AlignedArray&&) noexcept = default;
  AlignedArray& operator=(const AlignedArray& other) { return *this = AlignedArray(other); }
  AlignedArray& operator=(AlignedArray&&) noexcept = default;

  std::size_t size() const { return room_.empty() ? 0 : size_; }
  Number* data() { return room_.data() + skipped(); }
  const Number* data() const { return room_.data() + skipped(); }

 private:
  static constexpr std::size_t kLine = 64;

  std::size_t skipped() const {
    return -reinterpret_cast<std::uintptr_t>(room_.data()) % kLine / sizeof(Number);
  }

  std::size_t size_ = 0;
  std::vector<Number> room_;
};

// A view of some columns of a matrix.
template <typename Float>
struct Columns {
  Float* data = nullptr;
  std::size_t stride = 0;

  Float* operator[](std::size_t row) const { return data + row * stride; }
  Columns from(std::size_t row, std::size_t column = 0) const {
    return {(*this)[row] + column, stride};
  }
};

class Matrix {
 public:
  Matrix() = default;
  // Filled with zeros.
  Matrix(std::size_t rows, std::size_t width)
      : rows_(rows), width_(width), values_(rows * padded(width)) {}

  // Changes the shape, keeping the memory if it is enough. What it holds afterwards is unspecified,
  // unless the shape is the same.
  void reshape(std::size_t rows, std::size_t width) {
    rows_ = rows;
    width_ = width;
    if (values_.size() < rows * stride()) values_ = AlignedArray<float>(rows * stride());
  }

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }
  std::span<float> operator[](std::size_t row) { return {write()[row], width_}; }
  std::span<const float> operator[](std::size_t row) const { return {read()[row], width_}; }
  Columns<const float> read(std::size_t from = 0) const {
    return {values_.data() + from, stride()};
  }
  Columns<float> write(std::size_t from = 0) { return {values_.data() + from, stride()}; }

 private:
  std::size_t stride() const { return padded(width_); }

  std::size_t rows_ = 0;
  std::size_t width_ = 0;
  AlignedArray<float> values_;
};

}  // namespace thence
