#include "ide/comments.h"

#include <algorithm>
#include <string>
#include <vector>

#include "checks/quoted_words.h"
#include "markup/scan.h"

namespace thence::ide {
namespace {

// In a long block, only this many bytes on each side of a comment are read again.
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

// Whether the edit adds or removes one comment and leaves the prose as it was, within these whole
// lines.
bool only_comments(const Analysis& analysis, Range lines, const Edit& edit) {
  const std::uint32_t at = edit.range.start;
  if (at - lines.start > kContextBytes) {
    lines.start = line_around(analysis.source, at - kContextBytes).start;
  }
  if (lines.end - edit.range.end > kContextBytes)
    lines.end = line_around(analysis.source, edit.range.end + kContextBytes).end;
  std::string text(analysis.text(lines));
  const Prose before = read_prose(text, analysis.format);
  const Prose after =
      read_prose(text.replace(at - lines.start, edit.range.size(), edit.text), analysis.format);
  return std::ssize(after.directives) - std::ssize(before.directives) ==
             (edit.text.empty() ? -1 : 1) &&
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

// For a file with no prose. The end is tried first, since the file's markup may have to come at its
// start.
std::optional<Edit> comment_without_prose(const Analysis& analysis, const std::string& text) {
  const std::string_view source = analysis.source;
  const Range whole = range_of(0, source.size());
  const std::string line_break = line_break_of(source);
  const std::string comment = comment_in(analysis.format, text) + line_break;
  std::vector<Edit> candidates;
  if (!trim(source).empty()) {
    const std::string gap = is_among(source.back(), "\r\n") ? line_break : line_break + line_break;
    candidates.push_back(insertion(whole.end, gap + comment));
  }
  candidates.push_back(insertion(analysis.prose.body, comment + line_break));
  return first_harmless(analysis, whole, candidates);
}

// Above the first prose, but below whatever must open the file.
std::optional<Edit> comment_at_top(const Analysis& analysis, const std::string& text) {
  if (analysis.prose.blocks.empty()) return comment_without_prose(analysis, text);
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
  // The line below may be the block's markup too, such as a heading's underline.
  const std::size_t below =
      std::min<std::size_t>(line_around(source, block.end).end + 2, source.size());
  const Range lines{0, line_around(source, below).end};
  return first_harmless(analysis, lines, candidates);
}

}  // namespace

std::optional<Edit> ignore_finding(const Analysis& analysis, const Diagnostic& diagnostic,
                                   std::span<const Diagnostic> all) {
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const auto block = std::ranges::find_if(
      blocks, [&](const Block& other) { return source_of(other).overlaps(diagnostic.range); });
  if (block != blocks.end() && block->writable != Writable::kAnything) return std::nullopt;
  const std::string_view source = analysis.source;
  const Range line = line_around(source, diagnostic.range.start);
  if (block == blocks.end() && line.end < analysis.prose.body) {
    const std::string comment = "# thence-ignore: " + std::string(diagnostic.code);
    return first_harmless(analysis, {0, analysis.prose.body},
                          {insertion(line.start, comment + line_break_of(source))});
  }
  Range lines = line;
  if (block != blocks.end()) {
    lines = line_around(source, source_of(*block).start)
                .joined(line_around(source, source_of(*block).end));
  }
  const auto is_taken = [&](Range word) {
    return std::ranges::any_of(all, [&](const Diagnostic& other) {
      return other.code == diagnostic.code && other.range != diagnostic.range &&
             other.range.overlaps(word);
    });
  };
  const auto quoted = checks::LineWords(analysis.prose, line).quote(diagnostic.range, is_taken);
  if (!quoted) return std::nullopt;
  const std::string comment = comment_in(
      analysis.format, "thence-ignore-at: " + std::string(diagnostic.code) + " " + *quoted);
  const std::string_view text = slice(source, line);
  // Spaces, a backslash or a bar at the end of a line are markup, and must stay there.
  const auto end = static_cast<std::uint32_t>(text.find_last_not_of(" \t\\|") + 1);

  const std::string line_break = line_break_of(source);
  std::vector<Edit> candidates{insertion(line.start + end, " " + comment),
                               insertion(line.start, comment + line_break)};
  // A line of its own reads best, but would separate a list item or a quotation from the text above
  // it.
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
    // Only the value is replaced, since a comment in front matter has other delimiters than the
    // format's own.
    const std::string_view comment = analysis.text(directive.range);
    if (lower_case(comment).find("thence-date") == std::string::npos)
      return std::nullopt;  // The comment is encoded.
    const std::size_t start = past(lower_case(comment), 0, "thence-date");
    const std::size_t end = past(comment, skip_any(comment, start, ":"), directive.argument);
    return Edit{range_of(directive.range.start + start, directive.range.start + end), ": " + value};
  }
  return comment_at_top(analysis, "thence-date: " + value);
}

std::optional<Edit> remove_document_date(const Analysis& analysis) {
  const std::vector<Directive>& comments = analysis.prose.directives;
  // The comment that gives the document's date, or else one that could not be read.
  auto comment = std::ranges::find_if(
      comments, [&](const Directive& each) { return each.range == analysis.date.range; });
  if (comment == comments.end()) {
    comment = std::ranges::find(comments, Directive::Kind::kDate, &Directive::kind);
  }
  if (comment == comments.end()) return std::nullopt;

  const std::string_view source = analysis.source;
  const Range range = comment->range;
  const Range lines = line_around(source, range.start).joined(line_around(source, range.end));
  std::vector<Edit> candidates;
  if (trim(source, lines) == range) {
    const std::size_t below = next_line(source, lines.end);
    const Range above = line_above(source, lines);
    const bool has_gap_above = lines.start > 0 && is_empty_line(slice(source, above));
    const bool has_gap_below =
        below < source.size() && is_empty_line(slice(source, line_around(source, below)));
    // The empty line that set the comment apart is removed with it.
    if (has_gap_below && (has_gap_above || lines.start == analysis.prose.body)) {
      candidates.push_back({range_of(lines.start, next_line(source, below))});
    } else if (has_gap_above && below == source.size()) {
      candidates.push_back({range_of(above.start, below)});
    }
    candidates.push_back({range_of(lines.start, below)});
  } else if (char_at(source, range.start - 1) == ' ') {
    candidates.push_back({{range.start - 1, range.end}});
  }
  // If removing its line would join two paragraphs, only the comment is removed.
  return first_harmless(analysis, range_of(0, source.size()), candidates).value_or(Edit{range});
}

}  // namespace thence::ide
