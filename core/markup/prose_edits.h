// Compares the prose from before and after an edit, and splices one into the other. `bytes` is
// always that edit to the source.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "markup/reread.h"

namespace thence {

// An excerpt is read twice, so it saves nothing if it is over a third of the source.
inline constexpr std::size_t kLeastSourceToExcerptRatio = 3;

inline std::uint32_t source_start(const Block& block) { return block.pieces.front().source.start; }
inline std::uint32_t source_end(const Block& block) { return block.pieces.back().source.end; }

// Whether each byte of its text comes from one byte of the source.
inline bool is_bytewise(const Block::Piece& piece) {
  return piece.prose.size() == piece.source.size();
}

// How many blocks start before this byte of the source.
std::size_t count_before(std::span<const Block>, std::size_t at);

// Whether `old` lies wholly before or after the edit, and `fresh` is the same block at its new
// position.
bool is_same_block(const Block& old, const Block& fresh, Splice bytes);

// Shifts what follows the edit. Blocks before `first_block` are left alone.
void move_prose(Prose&, std::size_t first_block, Splice bytes);

// Reads `text` as if it stood at `start` of a source.
Prose read_prose_at(std::string_view text, std::uint32_t start, Format);

// How `fresh` differs from `old`, without the unchanged blocks at either end.
ProseChange compare_blocks(std::span<const Block> old, std::span<const Block> fresh, Splice bytes);

// The comments or unread passages that start within a range of the source.
template <typename Item>
std::span<Item> starting_in(std::vector<Item>& items, Range range) {
  const auto from = [&](std::uint32_t at) {
    return std::ranges::lower_bound(items, at, {},
                                    [](const Item& each) { return each.range.start; });
  };
  return {from(range.start), from(range.end)};
}

// Replaces `old`, which is a subspan of `items`, with `fresh`, whose items are moved.
template <typename Item>
void replace_items(std::vector<Item>& items, std::span<Item> old, std::span<Item> fresh) {
  const auto first = static_cast<std::size_t>(old.data() - items.data());
  Splice::of(first, first + old.size(), fresh.size())
      .apply(items, std::vector(std::make_move_iterator(fresh.begin()),
                                std::make_move_iterator(fresh.end())));
}

}  // namespace thence
