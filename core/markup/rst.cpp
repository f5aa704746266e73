// reStructuredText, with Sphinx's directives and roles.
#include <algorithm>

#include "markup/markup_scanner.h"
#include "markup/readers.h"

namespace thence {
namespace {

// The directives whose content is prose. In the first list it may start on their own line.
constexpr std::string_view kAdmonitions =
    " note warning tip hint important caution danger attention error seealso admonition topic "
    "sidebar rubric ";
constexpr std::string_view kContainers =
    " figure list-table table container only epigraph highlights pull-quote versionadded "
    "versionchanged deprecated glossary compound function class method ";

class RstReader : public MarkupScanner {
 public:
  explicit RstReader(ProseBuilder& prose) : MarkupScanner(prose, "*`[|\\_") {}

 private:
  void on_line(const Line& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    drop(start, start);
    const bool opens_block = prose_.block_is_empty();
    if (line.indent == 0) in_container_ = in_figure_ = false;
    if (opens_block)
      in_simple_table_ = in_simple_table_ && text.find("  ") != std::string_view::npos;
    in_grid_row_ = text.size() > 1 && text.starts_with('|') && text.ends_with('|');

    if (text == ".." || text.starts_with(".. ")) return explicit_markup(line);
    if (text.starts_with(">>> ")) return start_block(start, past_paragraph(source_, start));
    if (is_rule(text) || text.starts_with("+--") || text.starts_with("+==")) {
      in_simple_table_ = text.starts_with('=') && is_among(' ', text);
      return skip(line);
    }
    if (in_simple_table_) return simple_table_row(line);
    if (text.starts_with(':') && field(line)) return;

    const Line below = line_at(source_, next_line(source_, line.range.end));
    if (opens_block && is_rule(below.text) && !is_among(' ', below.text)) {
      return block(line.range, line.range, BlockKind::kHeading);
    }
    const std::size_t marker = text.starts_with("#. ") ? 3 : item_marker(text);
    if (marker > 0 && (opens_block || in_item_)) {
      start_block(start, start + marker, BlockKind::kListItem);
      in_container_ = in_item_ = true;
    } else if (opens_block) {
      in_item_ = false;
      if (in_figure_) prose_.start_block(BlockKind::kCaption);
    }
    if (opens_block) prose_.set_quoted(line.indent > 0 && !in_container_);
    if (text.starts_with("| ") && !in_grid_row_) drop(start, start + 2);
    if (text.ends_with("::")) {
      // "Like this::" reads as "Like this:", and what is indented under it is code.
      const std::size_t colons = text == "::" || text.ends_with(" ::") ? 2 : 1;
      drop_later(range_of(line.range.end - colons, past_indented(line, marker)),
                 BlockKind::kParagraph);
    }
  }

  // Where the lines end that are indented further than this one's text.
  std::size_t past_indented(const Line& line, std::size_t marker = 0) const {
    std::size_t next = next_line(source_, line.range.end);
    for (; next < source_.size(); next = next_line(source_, next)) {
      const Line below = line_at(source_, next);
      if (!below.text.empty() && below.indent <= line.indent + marker) break;
    }
    return next;
  }

  void explicit_markup(const Line& line) {
    const std::size_t start = line.range.start;
    const std::string_view body = line.text.substr(skip_any(line.text, 2, " "));
    const std::size_t body_start = line.range.end - body.size();
    const std::size_t colons = body.find("::");
    const std::string_view name = body.substr(0, colons);
    in_container_ = true;
    if (const std::optional<std::size_t> label =
            body.starts_with('[') ? past_brackets(body, 0) : std::nullopt) {
      start_block(start, body_start + *label, BlockKind::kFootnote);
    } else if (colons != std::string_view::npos && lists(kAdmonitions, name)) {
      start_block(start, body_start + colons + 2);
    } else if (colons != std::string_view::npos && lists(kContainers, name)) {
      in_figure_ = name == "figure";
      skip(line);
    } else if (prose_.comment(line.range, body)) {
      skip(line);
    } else {
      if (name == "post")
        prose_.date(range_of(body_start + std::min(colons, body.size() - 2) + 2, line.range.end));
      start_block(start, past_indented(line));
    }
  }

  // ":date: 2024-03-15". Its body is prose if it is a sentence, as after ":param x:".
  bool field(const Line& line) {
    const std::size_t colon = line.text.find(':', 1);
    if (colon == std::string_view::npos || !is_among(char_at(line.text, colon + 1), {" \0", 2}))
      return false;
    const Range body = range_of(line.range.start + colon + 1, line.range.end);
    if (lower_case(line.text.substr(1, colon - 1)) == "date") prose_.date(body);
    const bool worded =
        std::ranges::count(slice(source_, body), ' ') > 6 || line.text.ends_with('.');
    in_container_ = true;
    start_block(line.range.start, worded ? body.start : body.end,
                worded ? BlockKind::kListItem : BlockKind::kParagraph);
    return true;
  }

  void simple_table_row(const Line& line) {
    start_block(line.range.start, line.range.start, BlockKind::kTableCell);
    for (std::size_t gap = line.text.find("  "); gap != std::string_view::npos;
         gap = line.text.find("  ", skip_any(line.text, gap, " "))) {
      drop_later(range_of(line.range.start + gap, line.range.start + gap), BlockKind::kTableCell);
    }
  }

  void on_mark(std::size_t position) override {
    switch (at(position)) {
      case '*':
        return emphasis(position);
      case '`':
        if (!has(position, "``") || !verbatim(position, 2, "``")) interpreted_text(position);
        return;
      case '[':  // The mark of a footnote or citation: "[1]_".
        if (const auto end = past_brackets(source_, position); end && at(*end) == '_') {
          drop(at(position - 1) == ' ' ? position - 1 : position, *end + 1);
        }
        return;
      case '|':
        if (in_grid_row_) return start_block(position, position + 1, BlockKind::kTableCell);
        if (const std::optional<Range> name = paired(position, "|")) opaque(name->start, name->end);
        return;
      case '\\':
        if (is_among(at(position + 1), "*`[|\\_")) {
          return replace(position, position + 2, between(position + 1, position + 2));
        }
        return drop(position, position + (at(position + 1) == ' ' ? 2 : 1));
      case '_':  // A reference by name: "Python_".
        if (is_alphanumeric(at(position - 1)) && !is_alphanumeric(at(position + 1)))
          drop(position, position + 1);
        return;
      default:
        return;
    }
  }

  // `text <target>`_ is a link, :role:`text <target>` a reference, and any other is a term of art.
  void interpreted_text(std::size_t position) {
    const std::optional<std::size_t> closer = find_inline(source_, position + 1, "`");
    if (!closer) return;
    std::size_t start = position;
    while (at(position - 1) == ':' && start > pending() &&
           (is_ascii_letter(at(start - 1)) || is_among(at(start - 1), ":-"))) {
      --start;
    }
    const std::string_view role = between(start, position);
    const Range whole = range_of(start, skip_any(source_, *closer + 1, "_"));
    Range words = range_of(position + 1, *closer);
    const std::size_t target =
        at(*closer - 1) == '>' ? slice(source_, words).rfind('<') : std::string_view::npos;
    if (target != std::string_view::npos)
      words = trim(source_, range_of(words.start, words.start + target));
    const bool is_prose = whole.end > *closer + 1 || target != std::string_view::npos ||
                          is_one_of(role, {":emphasis:", ":strong:", ":sup:", ":term:", ":dfn:"});
    is_prose && !words.empty() ? inline_prose(whole, words) : opaque(whole.start, whole.end);
  }

  bool in_container_ =
      false;  // Indented text belongs to an item or directive, and is no quotation.
  bool in_item_ = false;
  bool in_figure_ = false;
  bool in_simple_table_ = false;
  bool in_grid_row_ = false;
};

}  // namespace

void read_rst(ProseBuilder& prose, std::size_t start) { RstReader(prose).read(start); }

}  // namespace thence
