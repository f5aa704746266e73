#include "checks/fixes/preserve_markup.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/words.h"
#include "checks/fixes/time_fixes.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// The block that holds `range`, which is usually `first_try`. The exception is a footnote, which is
// a block of its own inside the source range of an earlier one.
const Block& block_holding(const Prose& prose, std::uint32_t first_try, Range range) {
  const Block& likeliest = prose.blocks[first_try];
  const Block::Piece& piece = likeliest.piece_at(range.start);
  // A space in the prose may stand for a whole footnote in the source.
  if (piece.source.contains(range.start) && slice(likeliest.text, piece.prose) != " ")
    return likeliest;
  auto block = std::ranges::partition_point(prose.blocks, [&](const Block& each) {
    return each.pieces.front().source.start <= range.start;
  });
  do {
    --block;
  } while (block != prose.blocks.begin() && block->pieces.back().source.end < range.end);
  return *block;
}

Span prose_span(const Block& block, Range range) {
  const Block::Piece& first = block.piece_at(range.start);
  const Block::Piece& last = block.piece_at(range.end - 1);
  return {first.prose.start + (range.start - first.source.start),
          last.prose.end - (last.source.end - range.end)};
}

// Splits the span into runs of digits, runs of letters, and runs of anything else.
std::vector<Span> runs_of(std::string_view text, Span span) {
  const auto kind = [&](std::uint32_t at) {
    return std::pair(is_ascii_digit(text[at]), is_ascii_letter(text[at]));
  };
  std::vector<Span> runs;
  for (std::uint32_t at = span.start; at < span.end; ++runs.back().end, ++at) {
    if (runs.empty() || kind(at) != kind(at - 1)) runs.push_back({at, at});
  }
  return runs;
}

bool differ_only_in_blanks(std::string source, std::string prose) {
  std::erase_if(source, is_blank);
  std::erase_if(prose, is_blank);
  return source == prose;
}

// False if the edit cannot be made without touching markup.
bool add_around_markup(const Analysis& analysis, const Block& block, const Edit& edit,
                       std::vector<Edit>& edits) {
  if (!block.accepts(edit.text)) return false;
  const Span span = prose_span(block, edit.range);
  const std::vector<Span> old_runs = runs_of(block.text, span);
  const std::vector<Span> new_runs =
      runs_of(edit.text, {0, static_cast<std::uint32_t>(edit.text.size())});
  const auto add = [&](Span words, std::string_view text) {
    const Range range = block.source_range(words);
    edits.push_back({range, std::string(text)});
    return differ_only_in_blanks(std::string(analysis.text(range)),
                                 std::string(slice(block.text, words)));
  };
  if (analysis.text(edit.range) == slice(block.text, span) || old_runs.size() != new_runs.size()) {
    return add(span, edit.text);
  }
  for (std::size_t i = 0; i < old_runs.size(); ++i) {
    const std::string_view text = slice(edit.text, new_runs[i]);
    if (text != slice(block.text, old_runs[i]) && !add(old_runs[i], text)) return false;
  }
  return true;
}

}  // namespace

void preserve_markup(const Analysis& analysis, std::uint32_t block, Diagnostic& diagnostic) {
  for (Fix& fix : diagnostic.fixes) {
    std::vector<Edit> edits;
    const bool possible = std::ranges::all_of(fix.edits, [&](const Edit& edit) {
      return add_around_markup(analysis, block_holding(analysis.prose, block, edit.range), edit,
                               edits);
    });
    fix.edits = possible ? std::move(edits) : std::vector<Edit>();
  }
  if (std::erase_if(diagnostic.fixes, [](const Fix& fix) { return fix.edits.empty(); }) > 0) {
    drop_lone_fix(diagnostic);
  }
}

}  // namespace thence::checks
