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

// Finds lines for offsets that never go down, so that one long line is scanned once.
class Lines {
 public:
  explicit Lines(std::string_view source) : source_(source) {}

  Range at(std::uint32_t offset) {
    while (offset >= line_.end && line_.end < source_.size()) {
      const std::size_t end =
          std::min(source_.find_first_of("\r\n", line_.end), source_.size() - 1);
      line_ = {line_.end, static_cast<std::uint32_t>(end + 1)};
    }
    return line_;
  }

 private:
  std::string_view source_;
  Range line_;
};

// The stretches of the source that are prose, in order.
std::vector<Range> prose_ranges(const Prose& prose) {
  std::vector<Range> ranges;
  for (const Block& block : prose.blocks) {
    for (const Block::Piece& piece : block.pieces) {
      if (slice(block.text, piece.prose) != " ") ranges.push_back(piece.source);
    }
  }
  std::ranges::sort(ranges);
  return ranges;
}

struct IgnoredLine {
  Range range;
  Codes codes;
};

// A comment covers its own line if that holds prose, and otherwise the next line that does.
std::vector<IgnoredLine> ignored_lines(const Analysis& analysis) {
  const std::vector<Range> prose = prose_ranges(analysis.prose);
  std::vector<IgnoredLine> ignored;
  Lines comment_lines(analysis.source);
  Lines prose_lines(analysis.source);
  for (const Directive& comment : analysis.prose.directives) {
    if (comment.kind != Directive::Kind::kIgnore) continue;
    const Range own = comment_lines.at(comment.range.start);
    const auto next = std::ranges::upper_bound(prose, own.start, {}, &Range::end);
    if (next == prose.end()) break;
    const Range line = prose_lines.at(std::max(next->start, own.start));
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
