// After an edit, only an excerpt between two plain paragraphs is reread. The result is trusted on
// two conditions: the old excerpt, read alone, gives the same blocks as the whole old source did,
// and the edit leaves the closing paragraph unchanged. Where no such paragraphs are near,
// reread_window.h is tried first. If neither can be trusted the whole source is read, which is
// slower and always right.
#include "markup/reread.h"

#include <algorithm>
#include <span>

#include "markup/nonlocal_markup.h"
#include "markup/plain_text.h"
#include "markup/prose_edits.h"
#include "markup/readers.h"
#include "markup/reread_window.h"
#include "markup/scan.h"

namespace thence {
namespace {

// If no plain paragraph is within this many bytes of the edit, a window is cheaper than an excerpt.
constexpr std::size_t kNear = 8 << 10;

// Replaces the blocks from `first` to `end` with `fresh`, but keeps the unchanged ones at either
// end.
ProseChange replace_blocks(Prose& prose, std::size_t first, std::size_t end, std::span<Block> fresh,
                           Splice bytes) {
  const std::span<Block> old = std::span(prose.blocks).subspan(first, end - first);
  ProseChange change = compare_blocks(old, fresh, bytes);
  const auto [start, old_end, new_end] = change.blocks;
  move_prose(prose, first + old_end, bytes);
  replace_items(prose.blocks, old.subspan(start, old_end - start),
                fresh.subspan(start, new_end - start));
  change.blocks = Splice::of(first + start, first + old_end, new_end - start);
  return change;
}

// The start of the block's line, if reading could start there with nothing left open.
std::optional<std::uint32_t> fresh_start_at(const Block& block, std::string_view source,
                                            std::uint32_t start, Format format) {
  if (block.kind > BlockKind::kHeading || block.quoted || block.nested) return std::nullopt;
  constexpr std::uint32_t kLongestLead = 80;
  const std::uint32_t floor = start - std::min(start, kLongestLead);
  const std::size_t found = source.substr(floor, start - floor).rfind('\n');
  if (found == std::string_view::npos) return std::nullopt;
  const auto line = static_cast<std::uint32_t>(floor + found + 1);
  const bool after_blank_line =
      source.substr(0, line).ends_with("\n\n") || source.substr(0, line).ends_with("\n\r\n");
  const bool paragraph = block.kind == BlockKind::kParagraph;
  if (format == Format::kHtml) {
    const std::size_t tag = skip_any(source, line, " \t");
    const bool opens = has_at(source, tag, "<p>") || has_at(source, tag, "<p ");
    return opens && tag < start ? std::optional(line) : std::nullopt;
  }
  const bool unwrapped = format == Format::kText && paragraph && start == line &&
                         line_at(source, line).text.size() > kWidestWrap;
  // An indented heading may stand in a list.
  const bool at_margin = !is_blank(source[line]) || (paragraph && format == Format::kText);
  return (after_blank_line || unwrapped) && at_margin ? std::optional(line) : std::nullopt;
}

// A range of the edited source, and the old blocks that it covered.
struct Excerpt {
  std::uint32_t start = 0;
  std::uint32_t end = 0;  // Where the closing paragraph's line starts.
  // Past that paragraph, and past any text that a reader may look ahead to.
  std::uint32_t read_end = 0;
  std::size_t first_block = 0;
  std::size_t end_block = 0;  // The closing paragraph.
};

// Nothing, if an end of it is more than `reach` bytes from the edit.
std::optional<Excerpt> excerpt_around(const Prose& prose, std::string_view source, Splice bytes,
                                      Format format, std::size_t reach) {
  const std::vector<Block>& blocks = prose.blocks;
  const auto size = static_cast<std::uint32_t>(source.size());
  Excerpt excerpt{.end = size, .read_end = size, .end_block = blocks.size()};
  const std::size_t before = bytes.start - std::min<std::size_t>(bytes.start, kInlineReach);
  for (std::size_t n = count_before(blocks, before); n-- > 1;) {
    if (source_start(blocks[n]) + reach < bytes.start) return std::nullopt;
    if (source_end(blocks[n]) >= before) continue;
    const auto line = fresh_start_at(blocks[n], source, source_start(blocks[n]), format);
    if (!line || source_end(blocks[n - 1]) > *line) continue;
    excerpt.start = *line;
    excerpt.first_block = n;
    break;
  }
  for (std::size_t n = count_before(blocks, bytes.old_end); n < blocks.size(); ++n) {
    if (source_start(blocks[n]) > bytes.old_end + reach) return std::nullopt;
    const auto line =
        fresh_start_at(blocks[n], source, bytes.moved(source_start(blocks[n])), format);
    // The blank line above the closing paragraph must lie outside the edit.
    if (!line || *line < bytes.new_end + 3) continue;
    excerpt.end = *line;
    excerpt.end_block = n;
    const std::size_t last = bytes.moved(source_end(blocks[n]));
    excerpt.read_end =
        static_cast<std::uint32_t>(next_line(source, std::min(last + kInlineReach, source.size())));
    break;
  }
  if (excerpt.start + reach < bytes.start || excerpt.read_end > bytes.new_end + reach)
    return std::nullopt;
  return excerpt;
}

std::span<Block> blocks_before(Prose& prose, std::uint32_t end) {
  return {prose.blocks.begin(), std::ranges::lower_bound(prose.blocks, end, {}, source_start)};
}

std::optional<ProseChange> reread_excerpt(Prose& prose, std::string_view source,
                                          const SourceChange& change, Format format,
                                          const Excerpt& excerpt) {
  const Splice bytes = change.bytes;
  const std::string_view text = slice(source, Range{excerpt.start, excerpt.read_end});
  if ((text.size() + change.removed.size()) * kLeastSourceToExcerptRatio > source.size())
    return std::nullopt;
  const std::string old_text = std::string(text).replace(
      bytes.start - excerpt.start, bytes.new_end - bytes.start, change.removed);
  const std::uint32_t old_end = excerpt.end - bytes.new_end + bytes.old_end;
  if (involves_nonlocal_markup(format,
                               std::string_view(old_text).substr(0, old_end - excerpt.start),
                               text.substr(0, excerpt.end - excerpt.start), source)) {
    return std::nullopt;
  }

  Prose before = read_prose_at(old_text, excerpt.start, format);
  Prose after = read_prose_at(text, excerpt.start, format);
  ProseBuilder whole(source);
  const std::size_t body = read_front_matter(whole);
  const bool same_opening = excerpt.start == 0
                                ? body == after.body && prose.body == before.body &&
                                      body < excerpt.end && before.date == prose.date &&
                                      before.date.has_value() == after.date.has_value()
                                : body == prose.body && body <= excerpt.start && before.body == 0 &&
                                      after.body == 0 && !before.date && !after.date;
  if (!same_opening) return std::nullopt;

  const auto kept = [&](const Block& a, const Block& b) { return is_same_block(a, b, bytes); };
  const auto equal = [](const Block& a, const Block& b) { return is_same_block(a, b, {}); };
  const std::span<Block> old_blocks = blocks_before(before, old_end);
  const std::span<Block> new_blocks = blocks_before(after, excerpt.end);
  const std::size_t closing = excerpt.end_block < prose.blocks.size() ? 1 : 0;
  const std::span<Block> known =
      std::span(prose.blocks)
          .subspan(excerpt.first_block, excerpt.end_block - excerpt.first_block + closing);
  const std::span<Directive> comments = starting_in(prose.directives, {excerpt.start, old_end});
  const std::span<UnreadPassage> unread = starting_in(prose.unread, {excerpt.start, old_end});
  if (old_blocks.size() + closing != known.size() || before.blocks.size() < known.size() ||
      !std::ranges::equal(known, std::span(before.blocks).first(known.size()), equal) ||
      !std::ranges::equal(comments, starting_in(before.directives, {0, old_end})) ||
      !std::ranges::equal(unread, starting_in(before.unread, {0, old_end})) ||
      !std::ranges::equal(std::span(before.blocks).subspan(old_blocks.size()),
                          std::span(after.blocks).subspan(new_blocks.size()), kept) ||
      (excerpt.start > 0 && (new_blocks.empty() || !kept(known.front(), new_blocks.front())))) {
    return std::nullopt;
  }

  const ProseChange blocks =
      replace_blocks(prose, excerpt.first_block, excerpt.end_block, new_blocks, bytes);
  replace_items(prose.directives, comments, starting_in(after.directives, {0, excerpt.end}));
  replace_items(prose.unread, unread, starting_in(after.unread, {0, excerpt.end}));
  if (after.date) prose.date = after.date;
  prose.body = static_cast<std::uint32_t>(body);
  return blocks;
}

}  // namespace

void SourceChange::add(std::string_view source, Splice next) {
  if (next.old_end > bytes.new_end) removed += slice(source, Range{bytes.new_end, next.old_end});
  if (next.start < bytes.start) removed.insert(0, slice(source, Range{next.start, bytes.start}));
  bytes = bytes.followed_by(next);
}

ProseChange reread_prose(Prose& prose, std::string_view source, const SourceChange& change,
                         Format format) {
  std::optional<Excerpt> excerpt = excerpt_around(prose, source, change.bytes, format, kNear);
  if (!excerpt) {
    if (const auto blocks = reread_window(prose, source, change, format)) return *blocks;
    excerpt = excerpt_around(prose, source, change.bytes, format, source.size());
  }
  if (const auto blocks =
          excerpt ? reread_excerpt(prose, source, change, format, *excerpt) : std::nullopt)
    return *blocks;
  Prose fresh = read_prose(source, format);
  const ProseChange blocks =
      replace_blocks(prose, 0, prose.blocks.size(), fresh.blocks, change.bytes);
  fresh.blocks = std::move(prose.blocks);
  prose = std::move(fresh);
  return blocks;
}

}  // namespace thence
