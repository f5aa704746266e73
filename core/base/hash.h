// The FNV-1a hash. Trained weights are indexed by it, so it must give the same values on every
// platform and in every version.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

inline constexpr std::uint32_t kHashSeed = 2166136261U;

constexpr std::uint32_t hash_step(std::uint32_t hash, std::uint32_t value) {
  return (hash ^ value) * 16777619U;
}

constexpr std::uint32_t hash_text(std::string_view text, std::uint32_t hash = kHashSeed) {
  for (const char c : text) hash = hash_step(hash, static_cast<unsigned char>(c));
  return hash;
}

}  // namespace thence
