// The replacement of one stretch of a list by another, and where that moves the rest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "base/range.h"

namespace thence {

// The items from `start` to `old_end` give way to those from `start` to `new_end`.
struct Splice {
  std::uint32_t start = 0;
  std::uint32_t old_end = 0;
  std::uint32_t new_end = 0;

  static constexpr Splice of(std::size_t start, std::size_t old_end, std::size_t new_size) {
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(old_end),
            static_cast<std::uint32_t>(start + new_size)};
  }

  constexpr bool moves_the_rest() const { return old_end != new_end; }
  constexpr bool replaces(std::uint32_t at) const { return start <= at && at < old_end; }

  // Where an old position is now. One that was replaced falls to the start.
  constexpr std::uint32_t moved(std::uint32_t at) const {
    return at >= old_end ? at - old_end + new_end : std::min(at, start);
  }
  constexpr void move(std::uint32_t& at) const { at = moved(at); }
  constexpr void move(std::optional<std::uint32_t>& at) const {
    if (at) move(*at);
  }
  // It keeps its size, since a range that the splice cuts into must be found afresh anyway.
  constexpr void move(Range& range) const {
    if (range.start >= old_end) range = {moved(range.start), moved(range.end)};
  }

  // One splice that does the work of this and then of `next`.
  constexpr Splice followed_by(Splice next) const {
    const std::uint32_t end = std::max(new_end, next.old_end);
    return {std::min(start, next.start), end - new_end + old_end,
            end - next.old_end + next.new_end};
  }
  // The same change, with the new list's items from `from` to `to` counted as replaced too.
  constexpr Splice widened(std::uint32_t from, std::uint32_t to) const {
    return followed_by({from, to, to});
  }

  // Puts `items`, which number `new_end - start`, in their place. The rest move at most once.
  template <typename Item>
  void apply(std::vector<Item>& list, std::vector<Item> items) const {
    if (old_end - start == list.size()) {
      list = std::move(items);
      return;
    }
    const auto spare = items.begin() + (std::min(old_end, new_end) - start);
    const auto end = std::move(items.begin(), spare, list.begin() + start);
    list.insert(list.erase(end, list.begin() + old_end), std::make_move_iterator(spare),
                std::make_move_iterator(items.end()));
  }
};

// The splice that puts `count` items in the place of those of a sorted list whose `key` is
// replaced.
template <typename Item, typename Key>
Splice splice_by_key(const std::vector<Item>& list, Splice keys, Key key, std::size_t count) {
  const auto place = [&](std::uint32_t at) {
    return static_cast<std::size_t>(std::ranges::lower_bound(list, at, {}, key) - list.begin());
  };
  return Splice::of(place(keys.start), place(keys.old_end), count);
}

}  // namespace thence
