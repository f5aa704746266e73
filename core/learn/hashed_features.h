// Collects the features of something to be scored. Each is hashed to a row of a learned table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/hash.h"

namespace thence {

class Features {
 public:
  // A feature's name, hashed when the program is compiled.
  struct Name {
    consteval Name(const char* text) : hash(hash_text(text)) {}
    std::uint32_t hash;
  };

  Features() { hashes_.reserve(kUsualCount); }

  // Several values are hashed together into one conjunction feature.
  template <typename... Values>
  void add(Name name, const Values&... values) {
    std::uint32_t hash = name.hash;
    ((hash = mix(hash, values)), ...);
    hashes_.push_back(hash ^ (hash >> 15));
  }

  const std::vector<std::uint32_t>& hashes() const { return hashes_; }

 private:
  static constexpr std::size_t kUsualCount = 32;

  template <typename Value>
  static std::uint32_t mix(std::uint32_t hash, const Value& value) {
    hash = hash_step(hash ^ (hash >> 13), 0x9E3779B9U);
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      return hash_text(value, hash);
    } else {
      return hash_step(hash, static_cast<std::uint32_t>(value));
    }
  }

  std::vector<std::uint32_t> hashes_;
};

// The index of the value's bucket: how many of the increasing limits are at most the value.
constexpr int bucket(std::int64_t value, std::initializer_list<std::int64_t> limits) {
  return static_cast<int>(std::upper_bound(limits.begin(), limits.end(), value) - limits.begin());
}

}  // namespace thence
