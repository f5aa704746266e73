// reStructuredText, with Sphinx's directives and roles.
#include <algorithm>
#include <vector>

#include "markup/markup_scanner.h"
#include "markup/prose_guess.h"
#include "markup/readers.h"
#include "markup/sphinx_directives.h"

namespace thence {
namespace {

// The fields of Sphinx's object descriptions whose bodies are prose, however short.
constexpr std::string_view kProseFields =
    " param parameter arg argument key keyword var ivar cvar return returns yield yields raise "
    "raises except exception throws abstract ";

bool is_explicit_markup(std::string_view line) { return line == ".." || line.starts_with(".. "); }

// Where the colon after a field's name is, if the line opens with one.
std::optional<std::size_t> field_colon(std::string_view line) {
  if (!line.starts_with(':')) return std::nullopt;
  const std::size_t colon = line.find(':', 1);
  if (colon == std::string_view::npos || !is_among(char_at(line, colon + 1), {" \0", 2}))
    return std::nullopt;
  return colon;
}

class RstReader : public MarkupScanner {
 public:
  explicit RstReader(ProseBuilder& prose) : MarkupScanner(prose, "*`[|\\_") {}

 private:
  struct OpenDirective {
    std::string_view name;
    DirectiveBody body;
    std::uint32_t indent;
    std::size_t second_line;  // Where its second line starts. The arguments may continue there.
  };

  void on_line(const SourceLine& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    drop(start, start);
    const bool opens_block = prose_.block_is_empty();
    if (line.indent == 0) in_container_ = in_figure_ = false;
    while (!directives_.empty() && line.indent <= directives_.back().indent) directives_.pop_back();
    if (opens_block)
      in_simple_table_ = in_simple_table_ && text.find("  ") != std::string_view::npos;
    in_grid_row_ = text.size() > 1 && text.starts_with('|') && text.ends_with('|');

    if (is_explicit_markup(text)) return explicit_markup(line);
    if (text.starts_with(">>> ")) return start_block(start, past_paragraph(source_, start));
    if (is_rule(text) || text.starts_with("+--") || text.starts_with("+==")) {
      in_simple_table_ = text.starts_with('=') && is_among(' ', text);
      start_row(start);
      return skip(line);
    }
    if (in_simple_table_) return simple_table_row(line);
    if (in_grid_row_) prose_.start_row();
    if (list_table_cell(line)) return;
    if (field(line) || (opens_block && skip_code_in_directive(line))) return;

    const SourceLine below = line_at(source_, next_line(source_, line.range.end));
    if (opens_block && is_rule(below.text) && !is_among(' ', below.text)) {
      return heading(line.range, line.range, level_of(line, below.text[0]));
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
    if (opens_block && marker == 0 && is_term(line, below)) {
      in_container_ = true;
      return block(line.range, line.range, BlockKind::kListItem);
    }
    if (text.starts_with("| ") && !in_grid_row_) drop(start, start + 2);
    if (text.ends_with("::")) {
      // "Like this::" reads as "Like this:", and what is indented under it is code.
      const std::size_t colons = text == "::" || text.ends_with(" ::") ? 2 : 1;
      drop_later(range_of(line.range.end - colons, past_indented(line, marker)),
                 BlockKind::kParagraph);
    }
  }

  // reStructuredText gives heading underlines no fixed order, but nearly everyone uses this one. A
  // heading with an overline ranks above one without.
  std::size_t level_of(const SourceLine& line, char mark) const {
    constexpr std::string_view kMarks = "#*=-~^";
    const std::string_view before =
        between(line.range.start - std::min<std::size_t>(line.range.start, 16), line.range.start);
    const bool overlined = char_at(before, before.find_last_not_of(" \t\r\n")) == mark &&
                           !follows_blank_line(line.range.start);
    return 2 * std::min(kMarks.find(mark), kMarks.size()) + (overlined ? 1 : 2);
  }

  // In a `list-table`, "* - " opens a row and "- " its next cell.
  bool list_table_cell(const SourceLine& line) {
    if (directives_.empty() || directives_.back().name != "list-table") return false;
    const bool opens_row = line.text.starts_with("* -");
    if (!opens_row && line.text != "-" && !line.text.starts_with("- ")) return false;
    if (opens_row) prose_.start_row();
    start_block(line.range.start, line.range.start + (opens_row ? 3 : 1), BlockKind::kTableCell);
    return true;
  }

  // A definition is indented right under its term.
  bool is_term(const SourceLine& line, const SourceLine& below) const {
    return !below.text.empty() && below.indent > line.indent &&
           (line.indent == 0 || in_container_) && !line.text.starts_with('|') &&
           !line.text.ends_with("::") && line.text.find("  ") == std::string_view::npos;
  }

  // Where the lines end that are indented further than this one's text.
  std::size_t past_indented(const SourceLine& line, std::size_t marker = 0) const {
    std::size_t next = next_line(source_, line.range.end);
    for (; next < source_.size(); next = next_line(source_, next)) {
      const SourceLine below = line_at(source_, next);
      if (!below.text.empty() && below.indent <= line.indent + marker) break;
    }
    return next;
  }

  void explicit_markup(const SourceLine& line) {
    const std::size_t start = line.range.start;
    const std::string_view body = line.text.substr(skip_any(line.text, 2, " "));
    const std::size_t body_start = line.range.end - body.size();
    const std::string_view name = body.substr(0, past_directive_name(body, 0));
    const std::size_t colons = skip_any(body, name.size(), " ");
    in_container_ = true;
    prose_.set_quoted(false);
    if (const std::optional<std::size_t> label =
            body.starts_with('[') ? past_brackets(body, 0) : std::nullopt) {
      start_block(start, body_start + *label, BlockKind::kFootnote);
    } else if (prose_.comment(line.range, body)) {
      skip(line);
    } else if (!name.empty() && has_at(body, colons, "::")) {
      directive(line, name, trim(source_, range_of(body_start + colons + 2, line.range.end)));
    } else {
      start_block(start, past_indented(line));
    }
  }

  void directive(const SourceLine& line, std::string_view name, Range argument) {
    const std::size_t start = line.range.start;
    const DirectiveBody body = body_of_directive(name);
    if (body == DirectiveBody::kCode || body == DirectiveBody::kOtherFormat) {
      const Range content = range_of(line.range.end, past_indented(line));
      if (body == DirectiveBody::kOtherFormat)
        prose_.unread_if_prose(content, unread_in_directive(name));
      return start_block(start, content.end);
    }
    directives_.push_back({name, body, line.indent,
                           line_at(source_, next_line(source_, line.range.end)).range.start});
    in_figure_ = name == "figure";
    if (name == "list-table") prose_.start_group();
    if (name == "post") prose_.date(argument);
    const bool has_words = is_one_of(body, {DirectiveBody::kAdmonition, DirectiveBody::kTitled}) ||
                           (is_one_of(body, {DirectiveBody::kProse, DirectiveBody::kUnknown}) &&
                            name != "post" && looks_like_prose(slice(source_, argument)));
    if (body == DirectiveBody::kVersioned) {
      start_block(start, skip_while(source_, argument.start, [](char c) { return !is_blank(c); }));
    } else if (has_words) {
      start_block(start, argument.start);
    } else {
      skip(line);
    }
  }

  // A paragraph of an unknown directive may be code or data, and what stands right under an
  // object's signature may be more of it. Says whether the paragraph was skipped.
  bool skip_code_in_directive(const SourceLine& line) {
    if (directives_.empty() || line.range.start < judged_until_) return false;
    const OpenDirective& open = directives_.back();
    const bool under_signature =
        open.body == DirectiveBody::kObject && line.range.start == open.second_line;
    if (open.body != DirectiveBody::kUnknown && !under_signature) return false;
    Range paragraph = line.range;
    for (;;) {
      const SourceLine below = line_at(source_, next_line(source_, paragraph.end));
      if (below.text.empty() || below.indent <= open.indent || is_explicit_markup(below.text) ||
          field_colon(below.text)) {
        break;
      }
      paragraph.end = below.range.end;
    }
    judged_until_ = paragraph.end;
    if (looks_like_prose(slice(source_, paragraph))) return false;
    prose_.unread_if_prose(paragraph, unread_in_directive(open.name));
    start_block(paragraph.start, paragraph.end);
    return true;
  }

  // ":date: 2024-03-15". Its body is prose if it is a sentence, or follows such as ":param x:".
  bool field(const SourceLine& line) {
    const std::optional<std::size_t> colon = field_colon(line.text);
    if (!colon) return false;
    const Range body = range_of(line.range.start + *colon + 1, line.range.end);
    const std::string name = lower_case(line.text.substr(1, *colon - 1));
    // An option of an unknown directive may date anything.
    if (name == "date" &&
        (directives_.empty() || directives_.back().body != DirectiveBody::kUnknown))
      prose_.date(body);
    const bool worded = std::ranges::count(slice(source_, body), ' ') > 6 ||
                        line.text.ends_with('.') ||
                        in_word_list(kProseFields, name.substr(0, name.find(' ')));
    in_container_ = true;
    start_block(line.range.start, worded ? body.start : body.end,
                worded ? BlockKind::kListItem : BlockKind::kParagraph);
    return true;
  }

  void simple_table_row(const SourceLine& line) {
    prose_.start_row();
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

  // `text <target>`_ is a link and :role:`text <target>` a reference, and their text is prose. Most
  // other text in backticks is a technical term, and is opaque.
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

  std::vector<OpenDirective> directives_;  // Those whose bodies are read.
  std::size_t judged_until_ = 0;
  // Whether indented text belongs to an item or a directive, and so is not a block quotation.
  bool in_container_ = false;
  bool in_item_ = false;
  bool in_figure_ = false;
  bool in_simple_table_ = false;
  bool in_grid_row_ = false;
};

}  // namespace

void read_rst(ProseBuilder& prose, std::size_t start) { RstReader(prose).read(start); }

}  // namespace thence
