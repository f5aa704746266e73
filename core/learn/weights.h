// Reads named arrays out of a weights file that core/train wrote, without copying them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace thence {

class Weights {
 public:
  // The bytes must outlive this, and be aligned to four. They are part of the program, so a file
  // or a name that does not fit is our own bug and throws std::logic_error.
  explicit Weights(std::span<const std::byte> file);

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

}  // namespace thence
