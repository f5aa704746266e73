#include "ide/comments.h"

#include <algorithm>
#include <string>
#include <vector>

#include "markup/scan.h"

namespace thence::ide {
namespace {

// Of a longer block, only so much on each side of a comment is read again.
constexpr std::uint32_t kContextBytes = 4096;

// Empty for the first line.
Range line_above(std::string_view source, Range line) {
  if (line.start == 0) return {};
  const bool two_bytes = source.substr(0, line.start).ends_with("\r\n");
  return line_around(source, line.start - (two_bytes ? 2 : 1));
}

bool is_empty_line(std::string_view text) { return text.find_first_not_of(" \t") == text.npos; }

std::string line_break_of(std::string_view source) {
  return source.substr(line_around(source, 0).end).starts_with("\r\n") ? "\r\n" : "\n";
}

Range source_of(const Block& block) {
  return block.source_range({0, static_cast<std::uint32_t>(block.text.size())});
}

// Whether the edit adds a comment and leaves the prose as it was, within these whole lines.
bool only_comments(const Analysis& analysis, Range lines, const Edit& edit) {
  const std::uint32_t at = edit.range.start;
  if (at - lines.start > kContextBytes) {
    lines.start = line_around(analysis.source, at - kContextBytes).start;
  }
  if (lines.end - at > kContextBytes)
    lines.end = line_around(analysis.source, at + kContextBytes).end;
  std::string text(analysis.text(lines));
  const Prose before = read_prose(text, analysis.format);
  const Prose after = read_prose(text.insert(at - lines.start, edit.text), analysis.format);
  return after.directives.size() == before.directives.size() + 1 &&
         before.date.has_value() == after.date.has_value() &&
         std::ranges::equal(before.blocks, after.blocks, {}, &Block::text, &Block::text);
}

std::optional<Edit> first_harmless(const Analysis& analysis, Range lines,
                                   const std::vector<Edit>& candidates) {
  for (const Edit& edit : candidates) {
    if (only_comments(analysis, lines, edit)) return edit;
  }
  return std::nullopt;
}

Edit insertion(std::uint32_t at, std::string text) { return {{at, at}, std::move(text)}; }

// Above the first prose, but below whatever must open the file.
std::optional<Edit> comment_at_top(const Analysis& analysis, const std::string& text) {
  if (analysis.prose.blocks.empty()) return std::nullopt;
  const std::string_view source = analysis.source;
  const std::string line_break = line_break_of(source);
  const std::string comment = comment_in(analysis.format, text) + line_break + line_break;
  const Range block = source_of(analysis.prose.blocks.front());
  const Range line = line_around(source, block.start);
  // The lines just above may be the block's own markup.
  Range top = line;
  while (top.start > 0 && !is_empty_line(slice(source, line_above(source, top)))) {
    top = line_above(source, top);
  }
  std::vector<Edit> candidates{insertion(top.start, comment), insertion(line.start, comment)};
  if (top.start == 0) std::swap(candidates[0], candidates[1]);
  // The line below may be its markup too.
  const std::size_t below =
      std::min<std::size_t>(line_around(source, block.end).end + 2, source.size());
  const Range lines{0, line_around(source, below).end};
  return first_harmless(analysis, lines, candidates);
}

}  // namespace

std::optional<Edit> ignore_finding(const Analysis& analysis, const Diagnostic& diagnostic) {
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const auto block = std::ranges::find_if(
      blocks, [&](const Block& other) { return source_of(other).overlaps(diagnostic.range); });
  if (block != blocks.end() && block->writable != Writable::kAnything) return std::nullopt;
  const std::string_view source = analysis.source;
  const Range line = line_around(source, diagnostic.range.start);
  Range lines = line;
  if (block != blocks.end()) {
    lines = line_around(source, source_of(*block).start)
                .joined(line_around(source, source_of(*block).end));
  }
  const std::string comment =
      comment_in(analysis.format, "thence-ignore: " + std::string(diagnostic.code));
  const std::string_view text = slice(source, line);
  // Spaces, a backslash or a bar at the end of a line are markup, and must stay there.
  const auto end = static_cast<std::uint32_t>(text.find_last_not_of(" \t\\|") + 1);

  const std::string line_break = line_break_of(source);
  std::vector<Edit> candidates{insertion(line.start + end, " " + comment),
                               insertion(line.start, comment + line_break)};
  // A line of its own reads best, but would part a list or a quotation from what is above it.
  const bool stands_alone = block != blocks.end() && block->kind != BlockKind::kListItem &&
                            !block->quoted && !text.starts_with(' ') &&
                            is_empty_line(slice(source, line_above(source, line)));
  if (stands_alone)
    candidates.insert(candidates.begin(), insertion(line.start, comment + line_break + line_break));
  return first_harmless(analysis, lines, candidates);
}

std::optional<Edit> switch_check_off(const Analysis& analysis, std::string_view code) {
  return comment_at_top(analysis, "thence-off: " + std::string(code));
}

std::optional<Edit> set_document_date(const Analysis& analysis, const CalendarTime& date) {
  const std::string value = to_timex(date);
  for (const Directive& directive : analysis.prose.directives) {
    if (directive.kind != Directive::Kind::kDate) continue;
    // Its marks stay, since those of a comment in front matter are not the format's own.
    const std::string_view comment = analysis.text(directive.range);
    if (lower_case(comment).find("thence-date") == std::string::npos)
      return std::nullopt;  // Encoded.
    const std::size_t start = past(lower_case(comment), 0, "thence-date");
    const std::size_t end = past(comment, skip_any(comment, start, ":"), directive.argument);
    return Edit{range_of(directive.range.start + start, directive.range.start + end), ": " + value};
  }
  return comment_at_top(analysis, "thence-date: " + value);
}

}  // namespace thence::ide
