#include "checks/suppression.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "checks/check.h"
#include "checks/quoted_words.h"
#include "markup/front_matter.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// A set of checks, by their positions in `all_checks`.
using Codes = std::bitset<64>;

Codes code_named(std::string_view name) {
  const auto checks = all_checks();
  const auto found = std::ranges::find(checks, name, &Check::name);
  return found == checks.end() ? Codes() : Codes().set(found - checks.begin());
}

bool in_code(char c) { return is_alphanumeric(c) || is_among(c, "-_"); }

// The words of a comment that may be codes, in lower case.
std::vector<std::string> words_in(std::string_view argument) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < argument.size(); ++at) {
    if (!is_alphanumeric(argument[at])) continue;
    const std::size_t end = skip_while(argument, at, in_code);
    words.push_back(lower_case(argument.substr(at, end - at)));
    at = end;
  }
  return words;
}

// The list of codes, without the reason that may follow it after other punctuation: "invalid-date
// -- as printed".
std::string_view list_in(std::string_view argument) {
  std::size_t end = 0;
  while (is_alphanumeric(char_at(argument, end))) {
    end = skip_any(argument, skip_while(argument, end, in_code), " ,;\t\r\n");
  }
  return argument.substr(0, end);
}

// The checks that a comment names, anywhere in its argument. A comment with no list of codes means
// every check.
Codes codes_in(std::string_view argument) {
  Codes codes;
  for (const std::string& word : words_in(argument)) codes |= code_named(word);
  return codes.none() && list_in(argument).empty() ? Codes().set() : codes;
}

// Finds the line at an offset, with its line break. Offsets must not decrease, so that a long line
// is scanned only once.
class Lines {
 public:
  explicit Lines(std::string_view source) : source_(source) {}

  Range at(std::uint32_t offset) {
    if (offset < line_.end) return line_;
    line_ = line_around(source_, offset);
    ++line_.end;
    return line_;
  }

 private:
  std::string_view source_;
  Range line_;
};

// Where the first prose from this offset on starts.
std::optional<std::uint32_t> next_prose(const Prose& prose, std::uint32_t from) {
  // How many blocks to look back. A footnote is listed after the block that it interrupts, so the
  // prose may continue in an earlier block.
  constexpr std::ptrdiff_t kBlocksToLookBack = 32;
  const std::vector<Block>& blocks = prose.blocks;
  const auto next = std::ranges::partition_point(
      blocks, [&](const Block& block) { return block.pieces.front().source.start < from; });
  std::optional<std::uint32_t> first;
  if (next != blocks.end()) first = next->pieces.front().source.start;
  for (auto block = next - std::min(next - blocks.begin(), kBlocksToLookBack); block != next;
       ++block) {
    auto piece = std::ranges::partition_point(
        block->pieces, [&](const Block::Piece& each) { return each.source.end <= from; });
    while (piece != block->pieces.end() && slice(block->text, piece->prose) == " ") ++piece;
    if (piece == block->pieces.end()) continue;
    const std::uint32_t start = std::max(piece->source.start, from);
    first = std::min(first.value_or(start), start);
  }
  return first;
}

// Where the values of front matter start, in order. A date there is checked although it is not
// prose.
std::vector<std::uint32_t> field_starts(const Analysis& analysis) {
  std::vector<std::uint32_t> starts;
  const auto add = [&](Range file) {
    for (const MetadataField& field : front_matter_fields(analysis.text(file)))
      starts.push_back(file.start + field.value.start);
  };
  for (const WorkFile& file : analysis.files) add(file.range);
  if (analysis.files.empty()) add({0, analysis.prose.body});
  return starts;
}

// Ranges of the source, none overlapping, and the checks that are ignored in each.
class Ignored {
 public:
  void add(Range range, Codes codes) { codes_[{range.end, range.start}] |= codes; }

  Codes over(Range range) const {
    Codes codes;
    for (auto at = codes_.lower_bound({range.start + 1, 0});
         at != codes_.end() && at->first.second < range.end; ++at) {
      codes |= at->second;
    }
    return codes;
  }

 private:
  std::map<std::pair<std::uint32_t, std::uint32_t>, Codes> codes_;  // By end and start.
};

struct IgnoredPlaces {
  Ignored lines;
  Ignored words;
};

// A comment covers its own line if that holds prose or a field, and otherwise the next that does.
IgnoredPlaces ignored_places(const Analysis& analysis) {
  using Kind = Directive::Kind;
  IgnoredPlaces ignored;
  Lines comment_lines(analysis.source);
  Lines prose_lines(analysis.source);
  std::optional<LineWords> words;
  Range line_of_words;
  const std::vector<std::uint32_t> fields = field_starts(analysis);
  for (const Directive& comment : analysis.prose.directives) {
    if (comment.kind != Kind::kIgnore && comment.kind != Kind::kIgnoreAt) continue;
    const Range own = comment_lines.at(comment.range.start);
    std::optional<std::uint32_t> next = next_prose(analysis.prose, own.start);
    if (const auto field = std::ranges::lower_bound(fields, own.start); field != fields.end())
      next = std::min(next.value_or(*field), *field);
    if (!next) break;
    const Range line = prose_lines.at(*next);
    if (comment.kind == Kind::kIgnore) {
      ignored.lines.add(line, codes_in(comment.argument));
    } else if (const std::optional<QuotedWords> quoted = quoted_words_in(comment.argument)) {
      if (!words || line != line_of_words) {
        words.emplace(analysis.prose, Range{line.start, line.end - 1});
        line_of_words = line;
      }
      const Codes codes = codes_in(quoted->codes);
      for (const Range word : words->find(*quoted)) ignored.words.add(word, codes);
    }
  }
  return ignored;
}

}  // namespace

std::optional<std::string> unknown_code(std::string_view argument) {
  for (std::string& word : words_in(list_in(argument))) {
    if (code_named(word).none()) return std::move(word);
  }
  return std::nullopt;
}

void drop_suppressed(const Analysis& analysis, std::vector<const Diagnostic*>& diagnostics) {
  const std::vector<Directive>& comments = analysis.prose.directives;
  if (comments.empty() || diagnostics.empty()) return;
  const IgnoredPlaces ignored = ignored_places(analysis);
  auto comment = comments.begin();
  Codes off;
  std::vector<const Diagnostic*> kept;
  for (const Diagnostic* diagnostic : diagnostics) {
    const Range range = diagnostic->range;
    for (; comment != comments.end() && comment->range.start <= range.start; ++comment) {
      if (comment->kind == Directive::Kind::kOff) off |= codes_in(comment->argument);
      if (comment->kind == Directive::Kind::kOn) off &= ~codes_in(comment->argument);
    }
    const Codes suppressed = off | ignored.lines.over(range) | ignored.words.over(range);
    if (suppressed.none() || (suppressed & code_named(diagnostic->code)).none())
      kept.push_back(diagnostic);
  }
  diagnostics = std::move(kept);
}

}  // namespace thence::checks
