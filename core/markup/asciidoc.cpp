// AsciiDoc, as Asciidoctor reads it.
#include <algorithm>
#include <utility>

#include "markup/markup_scanner.h"
#include "markup/prose_guess.h"
#include "markup/readers.h"

namespace thence {
namespace {

// How many columns a table's attributes give it: [cols="1,2"] or [cols=3*]. 0 if they do not say.
std::size_t columns_in(std::string_view attributes) {
  std::string_view value = attributes.substr(past(attributes, 0, "cols="));
  const bool quoted = value.starts_with('"');
  value.remove_prefix(quoted ? 1 : 0);
  value = value.substr(0, value.find_first_of(quoted ? "\"" : ",]"));
  if (value.empty()) return 0;
  if (is_among(',', value)) return static_cast<std::size_t>(std::ranges::count(value, ',')) + 1;
  return is_ascii_digit(value[0]) ? static_cast<std::size_t>(value[0] - '0') : 0;
}

class AsciiDocReader : public MarkupScanner {
 public:
  explicit AsciiDocReader(ProseBuilder& prose) : MarkupScanner(prose, "*_#`+[{<|^") {}

 private:
  void on_line(const SourceLine& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    drop(start, start);
    const bool is_fence = text.size() >= 4 && is_among(text[0], "-./+=*_") &&
                          skip_any(text, 0, text.substr(0, 1)) == text.size();
    if (text.starts_with("//") && !is_fence) return comment(start, line.range.end, text.substr(2));
    if (text.starts_with(':') && attribute(line)) return;
    if (preprocessor_line(line)) return;
    if (start < header_end_) return header_line(line);

    const bool code_is_due = std::exchange(code_is_due_, false);
    const std::size_t columns = std::exchange(columns_due_, 0);
    if (text.starts_with("```")) return start_block(start, past_fence(line, "```"));
    if (is_fence && is_among(text[0], "-./+")) return start_block(start, past_fence(line, text));
    if (is_fence || is_one_of(text, {"--", "+", "'''", "<<<", "|==="})) {
      skip(line);
      if (text == "|===") {
        prose_.set_nested(in_table_ = !in_table_);
        prose_.start_group();
        cells_ = 0;
        width_ = in_table_ ? columns : 0;
      }
      if (text[0] == '_') prose_.set_quoted(quoted_ = !quoted_);
      return;
    }
    if (text.starts_with('[') && past_brackets(text, 0) == text.size()) {
      code_is_due_ =
          text.starts_with("[source") || is_one_of(text, {"[literal]", "[listing]", "[stem]"});
      columns_due_ = columns_in(text);
      return skip(line);
    }
    const std::size_t word = skip_while(text, 0, is_ascii_letter);
    if (word > 0 && has_at(text, word, "::") && text.ends_with(']') &&
        char_at(text, word + 2) != ' ') {
      return skip(line);
    }
    if (heading_or_item(line)) return;
    if (code_is_due || (line.indent > 0 && prose_.block_is_empty() && !in_table_)) {
      return start_block(start, past_paragraph(source_, start));
    }
    if (in_word_list(" NOTE TIP IMPORTANT WARNING CAUTION ", text.substr(0, word)) &&
        has_at(text, word, ": ")) {
      start_block(start, start + word + 1);
    }
    if (text.ends_with(" +")) drop_later(range_of(line.range.end - 1, line.range.end));
  }

  bool heading_or_item(const SourceLine& line) {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    const std::size_t marks = skip_any(text, 0, text.substr(0, 1));
    const bool spaced = char_at(text, marks) == ' ';
    if (spaced && is_among(text[0], "=#")) {
      if (marks == 1 && !std::exchange(has_title_, true))
        header_end_ = past_paragraph(source_, start);
      heading(line.range, range_of(start + marks, line.range.end), marks);
    } else if (const std::size_t marker =
                   spaced && is_among(text[0], "*.-") ? marks : item_marker(text)) {
      start_block(start, start + marker, BlockKind::kListItem);
      prose_.set_level(is_among(text[0], "*.") ? marks : 1);
    } else if (text[0] == '.' && marks == 1 && prose_.block_is_empty()) {
      block(line.range, range_of(start + 1, line.range.end), BlockKind::kCaption);
    } else {
      return false;
    }
    return true;
  }

  // ":revdate: 2024-03-15".
  bool attribute(const SourceLine& line) {
    const std::size_t end =
        skip_while(line.text, 1, [](char c) { return is_alphanumeric(c) || is_among(c, "-_!"); });
    if (end == 1 || char_at(line.text, end) != ':') return false;
    // "{docdate}" is a reference to a date that only Asciidoctor knows.
    if (in_word_list(" revdate date docdate page-date ", line.text.substr(1, end - 1)) &&
        !is_among('{', line.text)) {
      prose_.date(range_of(line.range.start + end + 1, line.range.end));
    }
    // A backslash continues the value.
    SourceLine last = line;
    while (last.text.ends_with(" \\")) last = line_at(source_, next_line(source_, last.range.end));
    start_block(line.range.start, last.range.end);
    return true;
  }

  // "ifdef::name[]", "endif::[]" or "include::file[]", which may stand in the header too.
  bool preprocessor_line(const SourceLine& line) {
    const std::size_t word = skip_while(line.text, 0, is_ascii_letter);
    if (!has_at(line.text, word, "::") || !line.text.ends_with(']') ||
        !in_word_list(" ifdef ifndef ifeval endif include ", line.text.substr(0, word))) {
      return false;
    }
    prose_.unread_if_prose(range_of(line.range.start + past(line.text, 0, "["), line.range.end),
                           "the text of a one-line condition is not read");
    skip(line);
    return true;
  }

  // Under the title stand the author, and then the revision: "v1.2, 2024-03-15: a remark".
  void header_line(const SourceLine& line) {
    const std::string_view text = line.text.substr(0, line.text.find(": "));
    // Many people start the body right under the title, so a line that looks like prose ends the
    // header.
    ++header_lines_;
    if (header_lines_ == 1
            ? text.ends_with('.') || std::ranges::count(text, ' ') > 7
            : header_lines_ > 2 || first_run_of_words(text, range_of(0, text.size()))) {
      header_end_ = 0;
      return;
    }
    const std::size_t number = text.starts_with('v') ? 1 : 0;
    const bool versioned = is_ascii_digit(char_at(text, number)) &&
                           (number == 1 || char_at(text, skip_any(text, 0, "0123456789.")) == ',');
    const std::size_t date = versioned ? std::min(text.find(','), text.size() - 1) + 1 : 0;
    if (header_lines_ == 2 && !is_among('{', text.substr(date)))
      prose_.date(range_of(line.range.start + date, line.range.start + text.size()));
    skip(line);
  }

  void on_mark(std::size_t position) override {
    const char mark = at(position);
    if (is_among(mark, "*_#")) {
      emphasis(position);
    } else if (mark == '`') {
      // "`…`" is a pair of curved quotation marks.
      const bool curves = is_among(at(position - 1), "\"'") || is_among(at(position + 1), "\"'");
      if (curves || !verbatim(position, 1, "`")) drop(position, position + 1);
    } else if (mark == '+') {
      if (const std::optional<Range> literal = paired(position, "+"))
        opaque(position, literal->end);
    } else if (mark == '^' && at(position + 3) == '^') {
      inline_prose(range_of(position, position + 4),
                   range_of(position + 1, position + 3));  // "5^th^".
    } else if (mark == '[') {
      macro(position);
    } else if (mark == '{') {
      const std::size_t end = skip_while(
          source_, position + 1, [](char c) { return is_alphanumeric(c) || is_among(c, "-_"); });
      if (at(end) == '}') replace(position, end + 1, has(position, "{nbsp}") ? " " : kOpaque);
    } else if (mark == '|' && in_table_) {
      cell(position);
    } else if (has(position, "<<")) {
      cross_reference(position);
    }
  }

  // Without `cols`, the first line of several cells or the first paragraph shows the table's width.
  void cell(std::size_t position) {
    if (width_ == 0 && opens_line(source_, position) &&
        (follows_blank_line(position) || in_line_ > 1))
      width_ = cells_;
    in_line_ = opens_line(source_, position) ? 1 : in_line_ + 1;
    drop(position, position + 1);
    if (width_ > 0 && cells_ % width_ == 0) prose_.start_row();
    ++cells_;
    prose_.start_block(BlockKind::kTableCell);
  }

  // "<<id>>" or "<<id,words>>".
  void cross_reference(std::size_t position) {
    const std::optional<std::size_t> closer = find_inline(source_, position, ">>");
    if (!closer) return;
    const std::size_t comma = between(position, *closer).find(',');
    if (comma == std::string_view::npos) return opaque(position, *closer + 2);
    inline_prose(range_of(position, *closer + 2),
                 trim(source_, range_of(position + comma + 1, *closer)));
  }

  // "name:target[words]", "https://…[words]", an anchor "[[id]]" or a role "[.big]#words#".
  void macro(std::size_t position) {
    const std::optional<std::size_t> end = past_brackets(source_, position);
    if (!end) return;
    if (has(position, "[[") || is_among(at(*end), "#*_")) return drop(position, *end);
    std::size_t start = position;
    while (start > pending() && position - start < kInlineReach && !is_blank(at(start - 1)))
      --start;
    const std::string_view word = between(start, position);
    const Range inner = range_of(position + 1, *end - 1);
    if (const std::size_t note = word.find("footnote:"); note != std::string_view::npos) {
      return aside(range_of(start + note, *end), inner, BlockKind::kFootnote);
    }
    start = skip_any(source_, start, "(\"'");
    const std::size_t colon = skip_while(source_, start, is_ascii_lower);
    if (colon == start || colon >= position || at(colon) != ':') return;
    const bool links = in_word_list(" http https link xref mailto ", between(start, colon));
    links && !inner.empty() ? inline_prose(range_of(start, *end), inner) : opaque(start, *end);
  }

  std::size_t header_end_ = 0;
  int header_lines_ = 0;
  std::size_t columns_due_ = 0;
  std::size_t width_ = 0;    // The table's columns, or 0 while that is not known.
  std::size_t cells_ = 0;    // The cells read so far in the table.
  std::size_t in_line_ = 0;  // The cells read so far in the line.
  bool has_title_ = false;
  bool code_is_due_ = false;
  bool in_table_ = false;
  bool quoted_ = false;
};

}  // namespace

void read_asciidoc(ProseBuilder& prose, std::size_t start) { AsciiDocReader(prose).read(start); }

}  // namespace thence
