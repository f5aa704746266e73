// Describes an edit to a list, in which one run of items is replaced by another, and maps old
// positions to new ones.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "base/range.h"

namespace thence {

// The old items from `start` to `old_end` are replaced by new ones from `start` to `new_end`.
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

  // Maps an old position to its new one. A position inside the replaced run maps to `start`.
  constexpr std::uint32_t moved(std::uint32_t at) const {
    return at >= old_end ? at - old_end + new_end : std::min(at, start);
  }
  constexpr void move(std::uint32_t& at) const { at = moved(at); }
  constexpr void move(std::optional<std::uint32_t>& at) const {
    if (at) move(*at);
  }
  // Shifts a range that lies after the edit. Any other is left as it is: the caller must recompute
  // a range that overlaps the edit.
  constexpr void move(Range& range) const {
    if (range.start >= old_end) range = {moved(range.start), moved(range.end)};
  }

  // The single splice that equals this one followed by `next`.
  constexpr Splice followed_by(Splice next) const {
    const std::uint32_t end = std::max(new_end, next.old_end);
    return {std::min(start, next.start), end - new_end + old_end,
            end - next.old_end + next.new_end};
  }
  // The same edit, extended so that the new list's items from `from` to `to` also count as
  // replaced.
  constexpr Splice widened(std::uint32_t from, std::uint32_t to) const {
    return followed_by({from, to, to});
  }

  // Replaces the run in `list` with `items`, of which there must be `new_end - start`. The items
  // after the run are moved at most once.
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

// For a list sorted by `key`: the splice that replaces, with `count` new items, all the items whose
// key lies in the run that `keys` replaces.
template <typename Item, typename Key>
Splice splice_by_key(const std::vector<Item>& list, Splice keys, Key key, std::size_t count) {
  const auto place = [&](std::uint32_t at) {
    return static_cast<std::size_t>(std::ranges::lower_bound(list, at, {}, key) - list.begin());
  };
  return Splice::of(place(keys.start), place(keys.old_end), count);
}

}  // namespace thence
