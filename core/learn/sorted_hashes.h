// Finds a hash in a sorted array of them. Hashes are spread evenly, so the value predicts the
// place, and a few steps of interpolation replace the many cache misses of a binary search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace thence {

inline std::optional<std::size_t> find_hash(std::span<const std::uint32_t> sorted,
                                            std::uint32_t hash) {
  if (sorted.empty()) return std::nullopt;
  const auto size = static_cast<std::int64_t>(sorted.size());
  std::int64_t guess = hash * size >> 32;
  // Each step leaves about the square root of the error.
  for (int step = 0; step < 3; ++step) {
    const std::int64_t gap = std::int64_t{hash} - sorted[static_cast<std::size_t>(guess)];
    guess = std::clamp<std::int64_t>(guess + (gap * size >> 32), 0, size - 1);
  }
  auto at = static_cast<std::size_t>(guess);
  while (sorted[at] < hash && at + 1 < sorted.size()) ++at;
  while (at > 0 && sorted[at - 1] >= hash) --at;
  return sorted[at] == hash ? std::optional(at) : std::nullopt;
}

}  // namespace thence
