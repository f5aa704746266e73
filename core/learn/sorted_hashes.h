// Finds a hash in a sorted array of them. Hashes are spread evenly, so the value predicts the
// place, and a search waits for memory once where a binary search would wait many times.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

namespace thence {

class SortedHashes {
 public:
  // The hashes must outlive this.
  explicit SortedHashes(std::span<const std::uint32_t> sorted) : sorted_(sorted) {
    for (const std::uint32_t hash : sorted) ++starts_[(hash >> kLowBits) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  // The index of the hash. `columns` are the arrays that the caller will read at that index, and
  // are prefetched.
  std::optional<std::size_t> find(std::uint32_t hash, const auto&... columns) const {
    const std::size_t first = starts_[hash >> kLowBits];
    const std::size_t end = starts_[(hash >> kLowBits) + 1];
    if (first == end) return std::nullopt;
    const std::uint64_t low = hash % (1U << kLowBits);
    std::size_t at = first + static_cast<std::size_t>(low * (end - first) >> kLowBits);
    (__builtin_prefetch(&columns[at]), ...);
    while (sorted_[at] < hash && at + 1 < end) ++at;
    while (at > first && sorted_[at - 1] >= hash) --at;
    return sorted_[at] == hash ? std::optional(at) : std::nullopt;
  }

 private:
  static constexpr int kLowBits = 21;

  std::span<const std::uint32_t> sorted_;
  // For each value of a hash's other bits, the index of the first hash that has it or a greater
  // one.
  std::array<std::uint32_t, (1U << (32 - kLowBits)) + 1> starts_{};
};

}  // namespace thence
