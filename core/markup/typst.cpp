// Typst. Code is not run: what it holds between square brackets is prose, and the rest is not.
#include <fmt/core.h>

#include <string>

#include "markup/markup_scanner.h"
#include "markup/readers.h"

namespace thence {
namespace {

bool in_name(char c) { return is_alphanumeric(c) || is_among(c, "-_"); }

// The digits after "key:" in a call's arguments.
std::string_view number_after(std::string_view arguments, std::string_view key) {
  const std::size_t start = skip_any(arguments, past(arguments, 0, key), " ");
  return arguments.substr(start, skip_while(arguments, start, is_ascii_digit) - start);
}

class TypstReader : public MarkupScanner {
 public:
  explicit TypstReader(ProseBuilder& prose) : MarkupScanner(prose, "*_`$#@</\\~-") {}

 private:
  void on_line(const Line& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    const std::size_t level = skip_any(text, 0, "=");
    const std::size_t digits = skip_while(text, 0, is_ascii_digit);
    if (level > 0 && char_at(text, level) == ' ') {
      block(line.range, range_of(start + level, line.range.end), BlockKind::kHeading);
    } else if (is_among(text[0], "-+/") && char_at(text, 1) == ' ') {
      start_block(start, start + 1, BlockKind::kListItem);
    } else if (digits > 0 && item_marker(text) > 0) {
      start_block(start, start + digits + 1, BlockKind::kListItem);
    }
  }

  void on_mark(std::size_t position) override {
    switch (at(position)) {
      case '*':
      case '_':
        return emphasis(position);
      case '`':
        if (has(position, "```")) return opaque(position, past(source_, position + 3, "```"));
        [[fallthrough]];
      case '$':
        verbatim(position, 1, between(position, position + 1));
        return;
      case '#':
        return code(position);
      case '@':
        if (!is_alphanumeric(at(position - 1)) && is_ascii_letter(at(position + 1)))
          opaque(position, past_label(position + 1));
        return;
      case '<':
        if (const std::size_t end = past_label(position + 1); at(end) == '>')
          drop(position, end + 1);
        return;
      case '/':
        return read_comment(position);
      case '\\':
        if (is_among(at(position + 1), "*_`$#@</\\~-[]=+")) {
          return replace(position, position + 2, between(position + 1, position + 2));
        }
        return replace(position, position + 1, " ");
      case '~':
        return replace(position, position + 1, " ");
      default:
        return dashes(position);
    }
  }

  // A label may hold dots and colons, but does not end with one.
  std::size_t past_label(std::size_t position) const {
    while (in_name(at(position)) || (is_among(at(position), ".:") && in_name(at(position + 1))))
      ++position;
    return position;
  }

  void read_comment(std::size_t position) {
    if (has(position, "//")) {
      const std::size_t end = line_end(source_, position);
      comment(position, end, between(position + 2, end));
    } else if (has(position, "/*")) {
      const std::size_t end = past(source_, position + 2, "*/");
      const std::string_view body = between(position + 2, end);
      comment(position, end, body.substr(0, body.rfind("*/")));
    }
  }

  void code(std::size_t position) {
    const std::size_t name_end = past_label(position + 1);
    const std::string_view name = between(position + 1, name_end);
    if (lists(" set show let import include if for while context ", name))
      return statement(position);

    const bool has_arguments = is_among(at(name_end), "({") && past_match(name_end);
    const std::size_t end = has_arguments ? *past_match(name_end) : name_end;
    const std::optional<std::size_t> content_end = at(end) == '[' ? past_match(end) : std::nullopt;
    if (content_end) {
      const Range whole = range_of(position, *content_end);
      const Range inner = range_of(end + 1, *content_end - 1);
      if (name == "footnote") return aside(whole, inner, BlockKind::kFootnote);
      if (name == "heading") return block(whole, inner, BlockKind::kHeading);
      if (name == "quote") return quotation(whole, inner);
      name == "strike" ? drop(position, *content_end) : inline_prose(whole, inner);
    } else if (has_arguments && lists(" figure table grid list enum align block ", name)) {
      contents(range_of(position, end));
    } else if (lists(" cite v h pagebreak linebreak image bibliography outline ", name)) {
      replace(position, end, " ");
    } else if (end > position + 1) {
      opaque(position, end);
    }
  }

  // It runs to the end of its line, or further within brackets.
  void statement(std::size_t position) {
    std::size_t end = position;
    while (end < source_.size() && !is_among(at(end), "\r\n;")) {
      end = is_among(at(end), "([{") ? past_match(end).value_or(end + 1) : end + 1;
    }
    note_date(range_of(position, end));
    start_block(position, end + (at(end) == ';' ? 1 : 0));
  }

  // "date: datetime(year: 2024, month: 3, day: 15)" or `date: "15 March 2024"`.
  void note_date(Range statement) {
    const std::string_view text = source_.substr(0, statement.end);
    const std::size_t start = skip_any(text, past(text, statement.start, "date:"), " ");
    if (in_name(at(start - std::string_view(" date: ").size()))) return;
    if (is_among(char_at(text, start), "\"[")) {
      prose_.date(range_of(
          start + 1, skip_while(text, start + 1, [](char c) { return !is_among(c, "\"]"); })));
    } else if (has_at(text, start, "datetime(")) {
      const Range call = range_of(start, past(text, start, ")"));
      const std::string_view arguments = slice(text, call);
      prose_.date(call,
                  fmt::format("{}-{:0>2}-{:0>2}", number_after(arguments, "year:"),
                              number_after(arguments, "month:"), number_after(arguments, "day:")));
    }
  }

  // The cells of a table, and the caption of a figure.
  void contents(Range call) {
    start_block(call.start, call.start);
    std::size_t gap = call.start;
    for (std::size_t next = gap; next < call.end; ++next) {
      if (at(next) == '"') next = past(source_.substr(0, call.end), next + 1, "\"") - 1;
      if (at(next) != '[' || past_match(next).value_or(call.end) >= call.end) continue;
      const bool captions = trim(between(gap, next)).ends_with("caption:");
      drop_later(range_of(gap, next + 1), captions ? BlockKind::kCaption : BlockKind::kTableCell);
      gap = next = *past_match(next) - 1;
    }
    drop_later(range_of(gap, call.end), BlockKind::kParagraph);
  }
};

}  // namespace

void read_typst(ProseBuilder& prose, std::size_t start) { TypstReader(prose).read(start); }

}  // namespace thence
