// Org mode.
#include <string>

#include "markup/markup_scanner.h"
#include "markup/readers.h"

namespace thence {
namespace {

class OrgReader : public MarkupScanner {
 public:
  explicit OrgReader(ProseBuilder& prose) : MarkupScanner(prose, "*/_+=~[{$\\|-") {}

 private:
  void on_line(const SourceLine& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    const std::size_t stars = line.indent == 0 ? skip_any(text, 0, "*") : 0;
    in_table_ = text.starts_with('|');
    if (in_table_) start_row(start);
    if (text.starts_with("#+")) {
      keyword(line);
    } else if (text == "#" || text.starts_with("# ")) {
      comment(start, line.range.end, text.substr(1));
    } else if (stars > 0 && char_at(text, stars) == ' ') {
      headline(line, stars);
    } else if (is_one_of(text, {":PROPERTIES:", ":LOGBOOK:"})) {
      start_block(start, past_fence(line, ":end:"));
    } else if (text.starts_with("\\begin{")) {
      opaque(start, past(source_, past(source_, start, "\\end{"), "}"));
    } else if (text.starts_with(':') || text.starts_with("|-") || is_rule(text) ||
               in_word_list(" SCHEDULED DEADLINE CLOSED CLOCK ", text.substr(0, text.find(':')))) {
      skip(line);
    } else if (text.starts_with("[fn:") && line.indent == 0) {
      start_block(start, start + past(text, 0, "]"), BlockKind::kFootnote);
    } else if (const std::size_t marker = item_marker(text)) {
      const bool has_box = char_at(text, marker) == '[' && char_at(text, marker + 2) == ']';
      start_block(start, start + marker + (has_box ? 3 : 0), BlockKind::kListItem);
    }
  }

  // "** TODO [#A] Words :tag:other:".
  void headline(const SourceLine& line, std::size_t stars) {
    std::size_t start = stars + 1;
    std::string_view text = line.text;
    if (has_at(text, start, "TODO ") || has_at(text, start, "DONE "))
      start = past(text, start, " ");
    if (has_at(text, start, "[#")) start = past(text, start, "]");
    const std::size_t last_word = text.find_last_of(" \t") + 1;
    if (last_word > start && text.ends_with(':') && text[last_word] == ':')
      text = text.substr(0, last_word);
    heading(line.range, range_of(line.range.start + start, line.range.start + text.size()),
            stars + 1);
  }

  void keyword(const SourceLine& line) {
    const std::size_t end = skip_while(line.text, 2, [](char c) { return !is_among(c, ": \t"); });
    const std::string key = lower_case(line.text.substr(2, end - 2));
    Range value =
        trim(source_, range_of(line.range.start + skip_any(line.text, end, ":"), line.range.end));
    if (key == "title") return heading(line.range, value, 1);
    if (key == "caption") return block(line.range, value, BlockKind::kCaption);
    if (in_word_list(" begin_src begin_example begin_export begin_comment ", key)) {
      return start_block(line.range.start, past_fence(line, "#+end" + key.substr(key.find('_'))));
    }
    skip(line);
    if (key.ends_with("_quote")) prose_.set_quoted(key == "begin_quote");
    if (key == "date") note_date(value);
  }

  // A timestamp, "<2024-03-15 Fri 10:00>", loses its brackets and its weekday, which may be in
  // any language.
  void note_date(Range value) {
    const std::string_view text = slice(source_, value);
    constexpr std::size_t kDaySize = std::string_view("2024-03-15").size();
    if (text.size() < kDaySize + 2 || !is_among(text[0], "<[")) return prose_.date(value);
    std::string date(text.substr(1, kDaySize));
    if (const std::size_t colon = text.find(':', kDaySize); colon != std::string_view::npos) {
      date.append(" ").append(trim(text.substr(colon - 2, 5)));
    }
    prose_.date(value, date);
  }

  void on_mark(std::size_t position) override {
    const char mark = at(position);
    if (is_among(mark, "*/_")) {
      emphasis(position);
    } else if (is_among(mark, "=~$+")) {
      const std::optional<Range> whole = paired(position, between(position, position + 1));
      if (whole) replace(position, whole->end, mark == '+' ? "" : kOpaque);  // "+struck out+".
    } else if (mark == '[') {
      brackets(position);
    } else if (has(position, "{{{")) {
      verbatim(position, 3, "}}}");
    } else if (has(position, "\\(") || has(position, "\\[")) {
      verbatim(position, 2, at(position + 1) == '(' ? "\\)" : "\\]");
    } else if (has(position, "\\\\")) {
      replace(position, position + 2, " ");
    } else if (mark == '|' && in_table_) {
      start_block(position, position + 1, BlockKind::kTableCell);
    } else if (mark == '-') {
      dashes(position);
    }
  }

  // "[[target][words]]", "[fn:name]", "[fn:name:words]" or "[cite:@key]".
  void brackets(std::size_t position) {
    const std::optional<std::size_t> end = past_brackets(source_, position);
    if (!end) return;
    const Range whole = range_of(position, *end);
    const std::string_view text = slice(source_, whole);
    if (text.starts_with("[[")) {
      const std::size_t words = text.find("][");
      if (words == std::string_view::npos || !text.ends_with("]]")) return opaque(position, *end);
      inline_prose(whole, range_of(position + words + 2, *end - 2));
    } else if (text.starts_with("[fn:") && is_among(':', text.substr(4))) {
      aside(whole, range_of(position + past(text, 4, ":"), *end - 1), BlockKind::kFootnote);
    } else if (text.starts_with("[fn:") || text.starts_with("[cite")) {
      drop(at(position - 1) == ' ' ? position - 1 : position, *end);
    }
  }

  bool in_table_ = false;
};

}  // namespace

void read_org(ProseBuilder& prose, std::size_t start) { OrgReader(prose).read(start); }

}  // namespace thence
