// Typst. Code is not run: what it holds between square brackets is prose, and the rest is not.
#include <fmt/core.h>

#include <string>
#include <vector>

#include "markup/markup_scanner.h"
#include "markup/prose_guess.h"
#include "markup/readers.h"

namespace thence {
namespace {

bool in_name(char c) { return is_alphanumeric(c) || is_among(c, "-_"); }

// The digits after "key:" in a call's arguments.
std::string_view number_after(std::string_view arguments, std::string_view key) {
  const std::size_t start = skip_any(arguments, past(arguments, 0, key), " ");
  return arguments.substr(start, skip_while(arguments, start, is_ascii_digit) - start);
}

// "columns: 3" or "columns: (auto, 1fr)". 0 if the arguments do not say.
std::size_t columns_in(std::string_view arguments) {
  const std::size_t start = skip_any(arguments, past(arguments, 0, "columns:"), " ");
  const char first = char_at(arguments, start);
  if (is_ascii_digit(first)) return static_cast<std::size_t>(first - '0');
  if (first != '(') return 0;
  std::string_view widths = arguments.substr(start, past(arguments, start, ")") - start);
  widths = widths.substr(0, widths.find_last_not_of(" ,)"));
  return static_cast<std::size_t>(std::ranges::count(widths, ',')) + 1;
}

// The kind of block that a named argument is, however short.
std::optional<BlockKind> kind_of_argument(std::string_view key) {
  if (key == "abstract") return BlockKind::kParagraph;
  if (key == "title") return BlockKind::kHeading;
  if (key == "caption") return BlockKind::kCaption;
  return std::nullopt;
}

class TypstReader : public MarkupScanner {
 public:
  explicit TypstReader(ProseBuilder& prose) : MarkupScanner(prose, "*_`$#@</\\~-") {}

 private:
  // Prose within code, without its brackets or quotation marks.
  struct Content {
    Range range;
    BlockKind kind;
  };
  enum class Code : std::uint8_t { kStatement, kCall, kCells };

  void on_line(const SourceLine& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    const std::size_t level = skip_any(text, 0, "=");
    const std::size_t digits = skip_while(text, 0, is_ascii_digit);
    if (level > 0 && char_at(text, level) == ' ') {
      heading(line.range, range_of(start + level, line.range.end), level);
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
    if (in_word_list(" set show let import include if for while context ", name))
      return statement(position, name);

    const bool has_arguments = is_among(at(name_end), "({") && past_match(name_end);
    const std::size_t end = has_arguments ? *past_match(name_end) : name_end;
    const std::optional<std::size_t> content_end = at(end) == '[' ? past_match(end) : std::nullopt;
    if (content_end) {
      const Range whole = range_of(position, *content_end);
      const Range inner = range_of(end + 1, *content_end - 1);
      if (name == "footnote") return aside(whole, inner, BlockKind::kFootnote);
      if (name == "heading") return block(whole, inner, BlockKind::kHeading);
      if (name == "quote") return quotation(whole, inner);
      if (name == "strike") return drop(position, *content_end);
      std::vector<Content> contents = contents_of(range_of(name_end, end), Code::kCall);
      if (contents.empty()) return inline_prose(whole, inner);
      contents.push_back({inner, BlockKind::kParagraph});
      read_contents(whole, contents);
    } else if (has_arguments && in_word_list(" figure table grid list enum align block ", name)) {
      read_contents(range_of(position, end), contents_of(range_of(name_end, end), Code::kCells));
      prose_.start_group(columns_in(between(name_end, end).substr(0, kInlineReach)));
    } else if (in_word_list(" cite v h pagebreak linebreak image bibliography outline ", name)) {
      replace(position, end, " ");
    } else if (end > position + 1) {
      const std::vector<Content> contents =
          contents_of(range_of(name == "raw" ? end : name_end, end), Code::kCall);
      contents.empty() ? opaque(position, end) : read_contents(range_of(position, end), contents);
    }
  }

  // Reads a statement. It ends with its line or with the enclosing content, unless brackets are
  // still open.
  void statement(std::size_t position, std::string_view keyword) {
    const bool ends_with_body = is_one_of(keyword, {"if", "for", "while", "context"});
    std::size_t end = position;
    while (end < source_.size() && !is_among(at(end), "\r\n;]")) {
      const char mark = at(end);
      end = is_among(mark, "([{") ? past_match(end).value_or(end + 1) : end + 1;
      if (ends_with_body && mark == '[' && !has(end, " else")) break;
    }
    const Range whole = range_of(position, end + (at(end) == ';' ? 1 : 0));
    read_contents(whole, contents_of(range_of(position + 1, end), Code::kStatement));
  }

  // "date: datetime(year: 2024, month: 3, day: 15)" or `date: "15 March 2024"`.
  void note_date(std::string_view code, std::size_t start) {
    const std::string_view text = code.substr(0, start + kInlineReach);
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

  // Finds the prose in a stretch of code, and notes its comments and a statement's date.
  std::vector<Content> contents_of(Range range, Code code) {
    const std::string_view text = source_.substr(0, range.end);
    std::vector<Content> contents;
    std::string_view key;  // The name just before, as in "abstract: " or "abstract = ".
    for (std::size_t next = range.start, end = 0; next < text.size(); next = end) {
      const char mark = text[next];
      end = next + 1;
      if (in_name(mark)) {
        end = skip_while(text, next, in_name);
        key = between(next, end);
        if (code == Code::kStatement && key == "date" && char_at(text, end) == ':')
          note_date(text, skip_any(text, end + 1, " "));
        continue;
      }
      if (mark == '[' && past_match(next).value_or(text.size() + 1) <= text.size()) {
        end = *past_match(next);
        add_content(contents, range_of(next + 1, end - 1), key, code);
      } else if (mark == '"') {
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
        if (end < text.size()) add_string(contents, range_of(next + 1, end++), key);
      } else if (mark == '`' || mark == '$') {
        const std::string_view fence = has_at(text, next, "```") ? "```" : between(next, end);
        end = past(text, next + fence.size(), fence);
      } else if (has_at(text, next, "//")) {
        end = line_end(text, next);
        prose_.comment(trim(text, range_of(next, end)), between(next + 2, end));
      } else if (has_at(text, next, "/*")) {
        end = past(text, next + 2, "*/");
      }
      if (!is_blank(mark) && !is_among(mark, ":=")) key = {};
    }
    return contents;
  }

  // Most short content in a rule or a template's arguments is a label, such as "[Figure #n]".
  void add_content(std::vector<Content>& contents, Range inner, std::string_view key, Code code) {
    const std::string_view opening = slice(source_, inner).substr(0, kInlineReach);
    if (const std::optional<BlockKind> kind = kind_of_argument(key)) {
      contents.push_back({inner, *kind});
    } else if (code == Code::kCells) {
      contents.push_back({inner, BlockKind::kTableCell});
    } else if ((looks_like_prose(opening) && ends_sentence(trim(opening))) ||
               first_run_of_words(opening, range_of(0, opening.size()))) {
      contents.push_back({inner, BlockKind::kParagraph});
    } else {
      prose_.unread_if_prose(inner, "this text is not read: it is taken for part of the code");
    }
  }

  void add_string(std::vector<Content>& contents, Range inner, std::string_view key) {
    const std::optional<BlockKind> kind = kind_of_argument(key);
    // Only a one-line string is read. The paragraphs of a longer one could be mistaken for
    // top-level ones when an edit is reread.
    if (kind && line_end(source_.substr(0, inner.end), inner.start) == inner.end) {
      contents.push_back({inner, *kind});
    } else {
      prose_.unread_if_prose(inner, "this text is not read: it is a string in code");
    }
  }

  // Reads each as a block, and drops the code around them.
  void read_contents(Range code, const std::vector<Content>& contents) {
    start_block(code.start, code.start);
    std::size_t gap = code.start;
    for (const Content& content : contents) {
      drop_later(range_of(gap, content.range.start), content.kind);
      gap = content.range.end;
    }
    drop_later(range_of(gap, code.end), BlockKind::kParagraph);
  }
};

}  // namespace

void read_typst(ProseBuilder& prose, std::size_t start) { TypstReader(prose).read(start); }

}  // namespace thence
