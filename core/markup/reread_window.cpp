// The window is the source around the edit, and both its ends lie inside a block's text. It is read
// with a margin on each side, as it was before the edit and as it is now. The new reading is
// trusted if the old one matches the document's prose within the window, and the two readings match
// in the margins.
#include "markup/reread_window.h"

#include <utility>

#include "markup/margins.h"
#include "markup/nonlocal_markup.h"
#include "markup/prose_edits.h"
#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

// The end of a range that runs to the end of the source.
constexpr std::uint32_t kEnd = UINT32_MAX;

// A position in the text of a block.
struct TextPoint {
  std::size_t block = 0;
  std::uint32_t offset = 0;
};

// Where a byte of the source stands in the prose, if its block can be cut there and joined again.
std::optional<TextPoint> point_at(std::span<const Block> blocks, std::uint32_t at) {
  const std::size_t count = count_before(blocks, at);
  // A nested block may lie in the middle of an earlier one.
  if (count == 0 || blocks[count - 1].nested) return std::nullopt;
  const Block::Piece& piece = blocks[count - 1].piece_at(at);
  if (!is_bytewise(piece) || at <= piece.source.start || at >= piece.source.end)
    return std::nullopt;
  return TextPoint{count - 1, piece.prose.start + at - piece.source.start};
}

// The window, in the old source. It may start at 0, and end at kEnd.
std::optional<Range> window_around(std::span<const Block> blocks, Splice bytes,
                                   std::uint32_t reach) {
  Range window{0, kEnd};
  if (!blocks.empty() && source_start(blocks.front()) + 2 * reach < bytes.start) {
    for (window.start = bytes.start - reach; !point_at(blocks, window.start); --window.start) {
      if (window.start + 2 * reach == bytes.start) return std::nullopt;
    }
  }
  if (!blocks.empty() && bytes.old_end + 2 * reach < source_end(blocks.back())) {
    for (window.end = bytes.old_end + reach; !point_at(blocks, window.end); ++window.end) {
      if (window.end == bytes.old_end + 2 * reach) return std::nullopt;
    }
  }
  return window;
}

// The pieces that hold a span of the block's text.
std::span<const Block::Piece> pieces_of(const Block& block, Span span) {
  const auto ending_after = [&](std::uint32_t at) {
    return std::ranges::upper_bound(block.pieces, at, {},
                                    [](const Block::Piece& piece) { return piece.prose.end; });
  };
  return {ending_after(span.start), ending_after(span.end - 1) + 1};
}

Block part_of(const Block& block, Span span) {
  Block part{block.kind,     block.quoted, block.nested,
             block.writable, block.layout, std::string(slice(block.text, span))};
  for (const Block::Piece& piece : pieces_of(block, span)) {
    const Span kept{std::max(piece.prose.start, span.start), std::min(piece.prose.end, span.end)};
    part.pieces.push_back({{kept.start - span.start, kept.end - span.start},
                           {piece.source.start + (kept.start - piece.prose.start),
                            piece.source.end - (piece.prose.end - kept.end)}});
  }
  return part;
}

std::uint32_t size_of(const Block& block) { return static_cast<std::uint32_t>(block.text.size()); }

// A copy of the prose of a range of the source. Nothing, if the blocks cannot be cut at its ends.
std::optional<std::vector<Block>> blocks_in(std::span<const Block> blocks, Range range) {
  const auto from = range.start == 0 ? TextPoint() : point_at(blocks, range.start);
  const auto to = range.end == kEnd ? TextPoint{blocks.size()} : point_at(blocks, range.end);
  if (!from || !to) return std::nullopt;
  std::vector<Block> parts;
  parts.reserve(to->block + 1 - from->block);
  for (std::size_t n = from->block; n < std::min(to->block + 1, blocks.size()); ++n) {
    parts.push_back(part_of(blocks[n], {n == from->block ? from->offset : 0,
                                        n == to->block ? to->offset : size_of(blocks[n])}));
  }
  return parts;
}

// Whether two readings give the same prose for a range that lies outside the edit.
bool read_alike(const Prose& old, const Prose& fresh, Range range, Splice bytes) {
  const auto before = blocks_in(old.blocks, range);
  const auto after = blocks_in(fresh.blocks, {range.start == 0 ? 0 : bytes.moved(range.start),
                                              range.end == kEnd ? kEnd : bytes.moved(range.end)});
  return before && after &&
         std::ranges::equal(*before, *after, [&](const Block& a, const Block& b) {
           return is_same_block(a, b, bytes);
         });
}

// Replaces a span of a block's text with `part`, and shifts the rest past the edit. An end of the
// span is either an end of the block or a point from `point_at`.
void overwrite(Block& block, Span span, Block part, Splice bytes) {
  const std::span<const Block::Piece> old = pieces_of(block, span);
  const auto first = static_cast<std::size_t>(old.data() - block.pieces.data());
  const Splice text = Splice::of(span.start, span.end, part.text.size());
  for (Block::Piece& piece : part.pieces)
    piece.prose = {piece.prose.start + span.start, piece.prose.end + span.start};
  if (span.start > 0) {
    part.pieces.front().prose.start = old.front().prose.start;
    part.pieces.front().source.start = old.front().source.start;
  }
  if (span.end < size_of(block)) {
    part.pieces.back().prose.end = text.moved(old.back().prose.end);
    part.pieces.back().source.end = bytes.moved(old.back().source.end);
  }
  for (Block::Piece& piece : std::span(block.pieces).subspan(first + old.size())) {
    piece.prose = {text.moved(piece.prose.start), text.moved(piece.prose.end)};
    bytes.move(piece.source);
  }
  const Splice pieces = Splice::of(first, first + old.size(), part.pieces.size());
  pieces.apply(block.pieces, std::move(part.pieces));
  block.text.replace(span.start, span.size(), part.text);
}

// Puts `fresh` in the place of `old`, which is the window's part of the prose.
ProseChange replace_window(Prose& prose, Range window, std::span<const Block> old,
                           std::span<Block> fresh, Splice bytes) {
  const TextPoint from = point_at(prose.blocks, window.start).value_or(TextPoint());
  const std::optional<TextPoint> to = point_at(prose.blocks, window.end);
  ProseChange change = compare_blocks(old, fresh, bytes);
  const auto [start, old_end, new_end] = change.blocks;
  const bool joins_head = window.start > 0 && start == 0;
  const bool joins_tail = to && old_end == old.size();
  const std::span<Block> replaced =
      std::span(prose.blocks).subspan(from.block + start, old_end - start);
  fresh = fresh.subspan(start, new_end - start);
  change.blocks = Splice::of(from.block + start, from.block + old_end, fresh.size());
  move_prose(prose, change.blocks.old_end, bytes);

  if (joins_head) change.same_head += from.offset;
  if (joins_tail) change.same_tail += size_of(replaced.back()) - to->offset;
  if (joins_head && joins_tail && replaced.size() == 1 && fresh.size() == 1) {
    overwrite(replaced.front(), {from.offset, to->offset}, std::move(fresh.front()), bytes);
    return change;
  }
  if (joins_tail) {
    Block last = joins_head && replaced.size() == 1 ? replaced.back() : std::move(replaced.back());
    overwrite(last, {0, to->offset}, std::move(fresh.back()), bytes);
    fresh.back() = std::move(last);
  }
  if (joins_head) {
    Block& first = replaced.front();
    overwrite(first, {from.offset, size_of(first)}, std::move(fresh.front()), bytes);
    fresh.front() = std::move(first);
  }
  replace_items(prose.blocks, replaced, fresh);
  return change;
}

}  // namespace

std::optional<ProseChange> reread_window(Prose& prose, std::string_view source,
                                         const SourceChange& change, Format format) {
  const Splice bytes = change.bytes;
  const std::optional<std::uint32_t> reach = reach_of_edit(format);
  const auto window = reach ? window_around(prose.blocks, bytes, *reach) : std::nullopt;
  const auto margins = window ? find_margins(prose, source, bytes, format, *window) : std::nullopt;
  if (!margins || (margins->header.size() + margins->read.size() + change.removed.size()) *
                          kLeastSourceToExcerptRatio >
                      source.size())
    return std::nullopt;

  const std::uint32_t start = margins->read.start - margins->header.size();
  const std::string text =
      std::string(slice(source, margins->header)).append(slice(source, margins->read));
  const std::string old_text =
      std::string(text).replace(bytes.start - start, bytes.new_end - bytes.start, change.removed);
  ProseBuilder whole(source);
  if (bytes.start < prose.body || read_front_matter(whole) != prose.body ||
      involves_nonlocal_markup(format, old_text, text, source))
    return std::nullopt;
  Prose before = read_prose_at(old_text, start, format);
  Prose after = read_prose_at(text, start, format);
  if (before.body != (margins->read.start == 0 ? prose.body : 0) || after.body != before.body ||
      after.date != before.date || !stays_within(*margins, source, change, before, after))
    return std::nullopt;

  const Range new_window{window->start, window->end == kEnd ? kEnd : bytes.moved(window->end)};
  const std::span<Directive> comments = starting_in(prose.directives, *window);
  const std::span<UnreadPassage> unread = starting_in(prose.unread, *window);
  const auto old = blocks_in(before.blocks, *window);
  auto fresh = blocks_in(after.blocks, new_window);
  if (!old || !fresh || !read_alike(prose, before, *window, {}) ||
      !std::ranges::equal(comments, starting_in(before.directives, *window)) ||
      !std::ranges::equal(unread, starting_in(before.unread, *window)) ||
      (window->start > 0 && !read_alike(before, after, {0, window->start}, bytes)) ||
      (window->end < kEnd && !read_alike(before, after, {window->end, kEnd}, bytes)))
    return std::nullopt;

  const ProseChange blocks = replace_window(prose, *window, *old, *fresh, bytes);
  replace_items(prose.directives, comments, starting_in(after.directives, new_window));
  replace_items(prose.unread, unread, starting_in(after.unread, new_window));
  return blocks;
}

}  // namespace thence
