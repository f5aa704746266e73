// Reads named arrays out of a weights file without copying them, and writes such a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace thence {

class Weights {
 public:
  // The bytes must outlive this, and be aligned to four. A malformed file, or a missing array,
  // throws std::logic_error.
  explicit Weights(std::span<const std::byte> file);

  bool has(std::string_view name) const { return entries_.contains(name); }
  std::span<const float> floats(std::string_view name) const { return array<float>(name, 'f'); }
  std::span<const std::int8_t> int8s(std::string_view name) const {
    return array<std::int8_t>(name, 'b');
  }
  std::span<const std::uint32_t> uint32s(std::string_view name) const {
    return array<std::uint32_t>(name, 'I');
  }
  std::string_view text(std::string_view name) const {
    const auto letters = array<char>(name, 's');
    return {letters.data(), letters.size()};
  }

 private:
  struct Entry {
    char type = 0;
    std::span<const std::byte> bytes;
  };

  std::span<const std::byte> find(std::string_view name, char type) const;

  template <typename T>
  std::span<const T> array(std::string_view name, char type) const {
    const auto bytes = find(name, type);
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  std::map<std::string_view, Entry> entries_;
};

class WeightsWriter {
 public:
  WeightsWriter();

  void add(std::string_view name, std::span<const float> a) { add(name, 'f', std::as_bytes(a)); }
  void add(std::string_view name, std::span<const std::uint32_t> a) {
    add(name, 'I', std::as_bytes(a));
  }
  // An int8 array is aligned to a cache line.
  void add(std::string_view name, std::span<const std::int8_t>);
  void add_text(std::string_view name, std::string_view text) {
    add(name, 's', std::as_bytes(std::span(text)));
  }

  std::string take() && { return std::move(file_); }

 private:
  void add(std::string_view name, char type, std::span<const std::byte>);

  std::string file_;
};

}  // namespace thence
