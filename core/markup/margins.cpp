#include "markup/margins.h"

#include "markup/markdown_limits.h"
#include "markup/plain_text.h"
#include "markup/prose_edits.h"
#include "markup/scan.h"

namespace thence {
namespace {

// The most markup that may stand between the start of a line and its prose.
constexpr std::uint32_t kLongestLead = 256;
// A margin may be this many times as wide as it has to be, to end at a place that can be cut.
constexpr std::uint32_t kWidestMargin = 4;

// A place where reading may start or end.
struct Cut {
  std::uint32_t at = 0;
  Range header;
  bool in_paragraph = false;
};

bool opens_table(const Block& block) {
  return block.kind == BlockKind::kTableCell && block.layout.opens == Layout::Opens::kGroup;
}

// Whether every version of md4c takes the line for a table's rule: it has three marks in each cell.
bool is_full_rule(std::string_view line) {
  for (line.remove_prefix(skip_any(line, 0, "| ")); !line.empty();) {
    if (trim(take_until(line, '|')).size() < 3) return false;
  }
  return true;
}

// Finds cuts in the text that an edit has left alone. Positions are those of the old source, unless
// they are a Cut's.
class CutFinder {
 public:
  CutFinder(std::span<const Block> blocks, std::string_view source, Splice bytes, Format format)
      : blocks_(blocks), source_(source), bytes_(bytes), format_(format) {}

  // The last cut in a range that lies before or after the edit. Where reading starts at an item or
  // a row, that is taken to open its list or table, so it must be one of the first `spare` blocks.
  std::optional<Cut> last_in(Range range, std::size_t spare) {
    for (std::size_t n = count_before(blocks_, range.end); n-- > 0;) {
      const Block& block = blocks_[n];
      if (source_start(block) + kInlineReach < range.end && range.end < source_end(block) &&
          block.kind == BlockKind::kParagraph)
        return within(block, range.end);
      if (source_start(block) < range.start) break;
      const bool may_start = n < spare || block.layout.opens == Layout::Opens::kNothing;
      if (const auto cut = may_start ? before(n) : std::nullopt) return cut;
    }
    return std::nullopt;
  }

 private:
  // The start of the line on which a block starts, in the edited source.
  std::optional<std::uint32_t> line_of(const Block& block) const {
    const std::uint32_t start = bytes_.moved(source_start(block));
    const std::uint32_t floor = start - std::min(start, kLongestLead);
    const std::size_t found = source_.substr(floor, start - floor).find_last_of("\r\n");
    if (found == std::string_view::npos && floor > 0) return std::nullopt;
    return static_cast<std::uint32_t>(floor + found + 1);
  }

  bool follows_blank_line(std::uint32_t line) const {
    const std::string_view above = source_.substr(0, line);
    return line == 0 || above.ends_with("\n\n") || above.ends_with("\n\r\n");
  }

  // A cut at the start of a word, shortly before `at`.
  std::optional<Cut> within(const Block& paragraph, std::uint32_t at) const {
    if (paragraph.quoted || paragraph.nested) return std::nullopt;
    const bool is_markdown = format_ != Format::kText;
    // An indented paragraph may stand in a container, whose next block would then start elsewhere.
    if (const auto line = line_of(paragraph); is_markdown && (!line || is_blank(source_[*line])))
      return std::nullopt;
    const std::uint32_t end = bytes_.moved(at);
    for (std::uint32_t word = end; word + kLongestLead > end; --word) {
      if (is_blank(source_[word - 1]) && is_ascii_letter(source_[word]))
        return Cut{.at = word, .in_paragraph = is_markdown};
    }
    return std::nullopt;
  }

  // A cut at the start of this block's line.
  std::optional<Cut> before(std::size_t n) {
    const Block& block = blocks_[n];
    const std::optional<std::uint32_t> line = block.nested ? std::nullopt : line_of(block);
    if (!line) return std::nullopt;
    if (format_ == Format::kText) return Cut{*line};
    if (block.quoted || is_blank(source_[*line])) return std::nullopt;
    if (block.kind == BlockKind::kTableCell) {
      return block.layout.opens == Layout::Opens::kRow ? before_row(n, *line) : std::nullopt;
    }
    const std::string_view lead = slice(source_, Range{*line, bytes_.moved(source_start(block))});
    const std::size_t digits = skip_while(lead, 0, is_ascii_digit);
    const bool opens = block.kind == BlockKind::kListItem
                           ? is_among(char_at(lead, digits), digits > 0 ? ".)" : "-*+") &&
                                 char_at(lead, digits + 1) == ' '
                           : block.kind <= BlockKind::kHeading && follows_blank_line(*line);
    return opens ? std::optional(Cut{*line}) : std::nullopt;
  }

  std::optional<Cut> before_row(std::size_t n, std::uint32_t line) {
    const Block& first = blocks_[start_of_table(n)];
    const std::optional<std::uint32_t> header = line_of(first);
    if (!opens_table(first) || !header || is_blank(source_[*header])) return std::nullopt;
    const std::size_t rule = next_line(source_, *header);
    const std::size_t end = next_line(source_, rule);
    // The blank line above a header is part of it.
    const bool is_edited = end > bytes_.start && *header < bytes_.new_end + 3;
    if (is_edited || end > line || skip_any(source_, rule, "|-: \t") != line_end(source_, rule))
      return std::nullopt;
    // Any other table may be one paragraph to md4c, and the line above it has a say in that.
    if (follows_blank_line(*header) && is_full_rule(line_at(source_, rule).text))
      return Cut{line, range_of(*header, end)};
    const std::size_t above =
        *header - std::min(*header, has_at(source_, *header - 2, "\r\n") ? 2U : 1U);
    return Cut{line, range_of(line_around(source_, above).start, end), true};
  }

  // The block that opens the table of cell `n`. Both margins usually lie in the same table.
  std::size_t start_of_table(std::size_t n) {
    if (last_table_ <= n && n <= last_cell_) return last_table_;
    std::size_t first = n;
    while (first > 0 && first != last_cell_ && !opens_table(blocks_[first])) --first;
    if (first != last_cell_) last_table_ = first;
    last_cell_ = n;
    return last_table_;
  }

  std::span<const Block> blocks_;
  std::string_view source_;
  Splice bytes_;
  Format format_;
  std::size_t last_cell_ = 0;
  std::size_t last_table_ = 0;
};

// Whether the edit only changes words within a line, and no mark of Markdown is among them or in
// the words on either side.
bool changes_only_words(std::string_view source, const SourceChange& change) {
  constexpr std::string_view kMarks = "*_~`[]()<>{}$@&\\";
  const Splice bytes = change.bytes;
  const auto in_word = [](char c) { return !is_blank(c); };
  std::size_t start = bytes.start;
  std::size_t end = bytes.new_end;
  for (int word = 0; word < 2; ++word) {
    while (start > 0 && is_blank(source[start - 1])) --start;
    while (start > 0 && in_word(source[start - 1])) --start;
    end = skip_while(source, skip_while(source, end, is_blank), in_word);
  }
  const auto lacks = [&](Range range, std::string_view set) {
    return slice(source, range).find_first_of(set) == std::string_view::npos &&
           change.removed.find_first_of(set) == std::string::npos;
  };
  return lacks(range_of(start, end), kMarks) && lacks({bytes.start, bytes.new_end}, "\r\n");
}

bool is_within_bracket_limit(std::string_view source, std::string_view removed) {
  auto count = std::ranges::count(removed, '[');
  for (std::size_t at = 0; (at = source.find('[', at)) != std::string_view::npos; ++at) {
    if (++count > kMostBrackets) break;
  }
  return count <= kMostBrackets;
}

}  // namespace

std::optional<std::uint32_t> reach_of_edit(Format format) {
  if (format == Format::kText)
    return static_cast<std::uint32_t>(kLineContextBytes) + 2 * kLongestLead;
  if (format == Format::kMarkdown || format == Format::kMdx)
    return static_cast<std::uint32_t>(kInlineReach);
  return std::nullopt;
}

std::optional<Margins> find_margins(const Prose& prose, std::string_view source, Splice bytes,
                                    Format format, Range window) {
  const std::uint32_t reach = reach_of_edit(format).value_or(0);
  const std::uint32_t widest = kWidestMargin * reach;
  CutFinder finder(prose.blocks, source, bytes, format);
  Margins margins{.format = format, .read = range_of(0, source.size())};
  if (window.start > prose.body + widest) {
    const auto cut = finder.last_in({window.start - widest, window.start - reach},
                                    count_before(prose.blocks, window.start) - 1);
    if (!cut) return std::nullopt;
    margins.header = cut->header;
    margins.read.start = cut->at;
    margins.cuts_paragraph = cut->in_paragraph;
  }
  if (std::size_t{window.end} + widest < source.size() - bytes.new_end + bytes.old_end) {
    const auto cut_within = [&](std::uint32_t distance) {
      return finder.last_in({window.end, window.end + distance}, prose.blocks.size());
    };
    std::optional<Cut> cut = cut_within(reach);
    if (!cut) cut = cut_within(widest);
    if (!cut) return std::nullopt;
    // What follows the cut shows whether it is still one.
    margins.read.end = std::min(
        margins.read.end, std::max(cut->at, bytes.moved(window.end) + reach) + 2 * kLongestLead);
    margins.cuts_paragraph = margins.cuts_paragraph || cut->in_paragraph;
  }
  return margins;
}

bool stays_within(const Margins& margins, std::string_view source, const SourceChange& change,
                  const Prose& before, const Prose& after) {
  if (margins.format == Format::kText) return true;
  // The rows below a break may give the same cells as before, but md4c reads them as a paragraph.
  if (std::ranges::count_if(before.blocks, opens_table) !=
      std::ranges::count_if(after.blocks, opens_table))
    return false;
  if (before.blocks.size() == after.blocks.size() && changes_only_words(source, change))
    return true;
  return !margins.cuts_paragraph && is_within_bracket_limit(source, change.removed);
}

}  // namespace thence
