// Half-open ranges. Each unit has a type of its own, so that mixing two fails to compile.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string_view>

namespace thence {

template <typename Unit>
struct BasicRange {
  std::uint32_t start = 0;
  std::uint32_t end = 0;

  constexpr std::uint32_t size() const { return end - start; }
  constexpr bool empty() const { return start == end; }
  constexpr bool contains(std::uint32_t at) const { return start <= at && at < end; }
  constexpr bool contains(BasicRange other) const {
    return start <= other.start && other.end <= end;
  }
  constexpr bool overlaps(BasicRange other) const { return start < other.end && other.start < end; }
  // The smallest range that contains both.
  constexpr BasicRange joined(BasicRange other) const {
    return {std::min(start, other.start), std::max(end, other.end)};
  }
  friend constexpr auto operator<=>(const BasicRange&, const BasicRange&) = default;
};

// Bytes of the UTF-8 source, markup included.
using Range = BasicRange<struct SourceBytes>;
// Bytes of a block's or a sentence's prose, which holds no markup.
using Span = BasicRange<struct ProseBytes>;
// Tokens of one sentence.
using TokenRange = BasicRange<struct Tokens>;

using TokenId = std::uint32_t;

template <typename Unit>
constexpr std::string_view slice(std::string_view text, BasicRange<Unit> range) {
  return text.substr(range.start, range.size());
}

}  // namespace thence
