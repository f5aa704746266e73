#include "markup/prose_edits.h"

namespace thence {
namespace {

bool is_same_kind(const Block& a, const Block& b) {
  return a.kind == b.kind && a.quoted == b.quoted && a.nested == b.nested &&
         a.writable == b.writable && a.layout == b.layout;
}

std::uint32_t same_head(const Block& old, const Block& fresh, Splice bytes) {
  if (!is_same_kind(old, fresh)) return 0;
  std::uint32_t size = 0;
  for (std::size_t n = 0; n < std::min(old.pieces.size(), fresh.pieces.size()); ++n) {
    const Block::Piece& a = old.pieces[n];
    const Block::Piece& b = fresh.pieces[n];
    if (a.source.start != b.source.start || a.source.start >= bytes.start) break;
    if (a.prose == b.prose && a.source == b.source && a.source.end <= bytes.start) {
      size += a.prose.size();
      continue;
    }
    if (is_bytewise(a) && is_bytewise(b))
      size += std::min({a.prose.size(), b.prose.size(), bytes.start - a.source.start});
    break;
  }
  const std::string_view head = std::string_view(old.text).substr(0, size);
  return static_cast<std::uint32_t>(std::ranges::mismatch(head, fresh.text).in1 - head.begin());
}

std::uint32_t same_tail(const Block& old, const Block& fresh, Splice bytes) {
  if (!is_same_kind(old, fresh)) return 0;
  std::uint32_t size = 0;
  for (std::size_t n = 1; n <= std::min(old.pieces.size(), fresh.pieces.size()); ++n) {
    const Block::Piece& a = old.pieces[old.pieces.size() - n];
    const Block::Piece& b = fresh.pieces[fresh.pieces.size() - n];
    if (a.source.end <= bytes.old_end || bytes.moved(a.source.end) != b.source.end) break;
    if (a.prose.size() == b.prose.size() && a.source.size() == b.source.size() &&
        a.source.start >= bytes.old_end) {
      size += a.prose.size();
      continue;
    }
    if (is_bytewise(a) && is_bytewise(b))
      size += std::min({a.prose.size(), b.prose.size(), a.source.end - bytes.old_end});
    break;
  }
  const auto last = old.text.rbegin();
  return static_cast<std::uint32_t>(std::mismatch(last, last + size, fresh.text.rbegin()).first -
                                    last);
}

}  // namespace

std::size_t count_before(std::span<const Block> blocks, std::size_t at) {
  return static_cast<std::size_t>(std::ranges::lower_bound(blocks, at, {}, source_start) -
                                  blocks.begin());
}

bool is_same_block(const Block& old, const Block& fresh, Splice bytes) {
  const bool is_after = source_start(old) >= bytes.old_end;
  return (is_after || source_end(old) <= bytes.start) && is_same_kind(old, fresh) &&
         old.text == fresh.text &&
         std::ranges::equal(old.pieces, fresh.pieces, [&](Block::Piece a, const Block::Piece& b) {
           if (is_after) bytes.move(a.source);
           return a.prose == b.prose && a.source == b.source;
         });
}

void move_prose(Prose& prose, std::size_t first_block, Splice bytes) {
  if (!bytes.moves_the_rest()) return;
  const std::span<Block> blocks = prose.blocks;
  for (std::size_t n = first_block; n < blocks.size(); ++n) {
    // Each block's pieces lie elsewhere on the heap.
    constexpr std::size_t kAhead = 32;
    if (n + kAhead < blocks.size()) __builtin_prefetch(blocks[n + kAhead].pieces.data());
    for (Block::Piece& piece : blocks[n].pieces) bytes.move(piece.source);
  }
  for (Directive& directive : prose.directives) bytes.move(directive.range);
  for (UnreadPassage& passage : prose.unread) bytes.move(passage.range);
  if (prose.date) bytes.move(prose.date->range);
}

Prose read_prose_at(std::string_view text, std::uint32_t start, Format format) {
  Prose prose = read_prose(text, format);
  move_prose(prose, 0, {0, 0, start});
  return prose;
}

ProseChange compare_blocks(std::span<const Block> old, std::span<const Block> fresh, Splice bytes) {
  std::size_t same = 0;
  while (!old.empty() && !fresh.empty() && source_end(old.front()) <= bytes.start &&
         is_same_block(old.front(), fresh.front(), bytes)) {
    ++same;
    old = old.subspan(1);
    fresh = fresh.subspan(1);
  }
  while (!old.empty() && !fresh.empty() && source_start(old.back()) >= bytes.old_end &&
         is_same_block(old.back(), fresh.back(), bytes)) {
    old = old.first(old.size() - 1);
    fresh = fresh.first(fresh.size() - 1);
  }
  const Splice blocks = Splice::of(same, same + old.size(), fresh.size());
  if (old.empty() || fresh.empty()) return {blocks};
  return {blocks, same_head(old.front(), fresh.front(), bytes),
          same_tail(old.back(), fresh.back(), bytes)};
}

}  // namespace thence
