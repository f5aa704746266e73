#include "checks/silence.h"

#include <algorithm>
#include <bitset>

#include "checks/check.h"

namespace thence::checks {
namespace {

// By position in `all_checks`.
using Codes = std::bitset<64>;

Codes code_named(std::string_view name) {
  const auto checks = all_checks();
  const auto found = std::ranges::find(checks, name, &Check::name);
  return found == checks.end() ? Codes() : Codes().set(found - checks.begin());
}

// A comment that lists nothing means every check. Other words, such as a reason, are passed over.
Codes codes_in(std::string_view list) {
  if (list.empty()) return Codes().set();
  Codes codes;
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find_first_of(" ,;\t\r\n", start), list.size());
    codes |= code_named(list.substr(start, end - start));
    start = end + 1;
  }
  return codes;
}

// Finds lines, with their breaks, for offsets that never go down. One long line is scanned once.
class Lines {
 public:
  explicit Lines(std::string_view source) : source_(source) {}

  Range at(std::uint32_t offset) {
    if (offset < line_.end) return line_;
    const std::size_t start = source_.substr(0, offset).find_last_of("\r\n") + 1;
    const std::size_t end = std::min(source_.find_first_of("\r\n", offset), source_.size() - 1);
    return line_ = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end + 1)};
  }

 private:
  std::string_view source_;
  Range line_;
};

// Where the first prose from this offset on starts.
std::optional<std::uint32_t> next_prose(const Prose& prose, std::uint32_t from) {
  // A footnote comes after the block that it interrupts.
  constexpr std::ptrdiff_t kAsides = 32;
  const std::vector<Block>& blocks = prose.blocks;
  const auto next = std::ranges::partition_point(
      blocks, [&](const Block& block) { return block.pieces.front().source.start < from; });
  std::optional<std::uint32_t> first;
  if (next != blocks.end()) first = next->pieces.front().source.start;
  for (auto block = next - std::min(next - blocks.begin(), kAsides); block != next; ++block) {
    auto piece = std::ranges::partition_point(
        block->pieces, [&](const Block::Piece& each) { return each.source.end <= from; });
    while (piece != block->pieces.end() && slice(block->text, piece->prose) == " ") ++piece;
    if (piece == block->pieces.end()) continue;
    const std::uint32_t start = std::max(piece->source.start, from);
    first = std::min(first.value_or(start), start);
  }
  return first;
}

struct IgnoredLine {
  Range range;
  Codes codes;
};

// A comment covers its own line if that holds prose, and otherwise the next line that does.
std::vector<IgnoredLine> ignored_lines(const Analysis& analysis) {
  std::vector<IgnoredLine> ignored;
  Lines comment_lines(analysis.source);
  Lines prose_lines(analysis.source);
  for (const Directive& comment : analysis.prose.directives) {
    if (comment.kind != Directive::Kind::kIgnore) continue;
    const Range own = comment_lines.at(comment.range.start);
    const std::optional<std::uint32_t> next = next_prose(analysis.prose, own.start);
    if (!next) break;
    const Range line = prose_lines.at(*next);
    if (ignored.empty() || ignored.back().range != line) ignored.push_back({line, {}});
    ignored.back().codes |= codes_in(comment.argument);
  }
  return ignored;
}

}  // namespace

void drop_silenced(const Analysis& analysis, std::vector<Diagnostic>& diagnostics) {
  const std::vector<Directive>& comments = analysis.prose.directives;
  if (comments.empty() || diagnostics.empty()) return;
  const std::vector<IgnoredLine> ignored = ignored_lines(analysis);
  auto comment = comments.begin();
  Codes off;
  std::vector<Diagnostic> kept;
  for (Diagnostic& diagnostic : diagnostics) {
    const Range range = diagnostic.range;
    for (; comment != comments.end() && comment->range.start <= range.start; ++comment) {
      if (comment->kind == Directive::Kind::kOff) off |= codes_in(comment->argument);
      if (comment->kind == Directive::Kind::kOn) off &= ~codes_in(comment->argument);
    }
    Codes silenced = off;
    auto line = std::ranges::upper_bound(ignored, range.start, {},
                                         [](const IgnoredLine& each) { return each.range.end; });
    for (; line != ignored.end() && line->range.overlaps(range); ++line) silenced |= line->codes;
    if ((silenced & code_named(diagnostic.code)).none()) kept.push_back(std::move(diagnostic));
  }
  diagnostics = std::move(kept);
}

}  // namespace thence::checks
