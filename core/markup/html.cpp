#include "markup/html.h"

#include <md4c-html.h>

#include <algorithm>
#include <charconv>

#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

// An inline image can make a tag far longer than other inline markup.
constexpr std::size_t kLongestTag = 1 << 22;
constexpr int kMostAttributes = 200;
constexpr std::size_t kLongestEntity = 34;

bool in_name(char c) { return is_alphanumeric(c) || is_among(c, "-:_."); }

// Whether a run of white space ends the tag. Templates may leave blank lines between attributes,
// but a blank line with no attribute after it means that the tag is half typed, or that '<' is
// "less than".
bool ends_tag_early(std::string_view text, Range blanks) {
  const std::string_view gap = slice(text, blanks);
  if (line_end(gap, next_line(gap, 0)) == gap.size()) return false;
  // Skip up to two attributes that have no value: "async defer src=".
  std::size_t at = blanks.end;
  for (int names = 0; names < 3; ++names) {
    at = skip_while(text, skip_while(text, at, in_name), is_blank);
  }
  return !is_among(char_at(text, at), "=>/{@");
}

struct TagScan {
  std::optional<HtmlTag> tag;
  bool quotes = false;  // No tag was found, and the scan entered a quoted value on the way.
};

TagScan scan_tag(std::string_view text, std::size_t at) {
  const bool closing = char_at(text, at + 1) == '/';
  const std::size_t start = at + (closing ? 2 : 1);
  if (!is_ascii_letter(char_at(text, start))) return {};
  const std::size_t name_end = skip_while(text, start, in_name);
  const char after_name = char_at(text, name_end);
  if (!is_blank(after_name) && !is_among(after_name, "/>")) return {};

  text = text.substr(0, at + kLongestTag);
  char last = '\0';
  int attributes = 0;
  bool quotes = false;
  for (std::size_t end = name_end; end < text.size() && text[end] != '<'; ++end) {
    const char c = text[end];
    if (c == '>') {
      return {HtmlTag{lower_case(text.substr(start, name_end - start)), range_of(at, end + 1),
                      closing, last == '/'}};
    }
    if (c == '=' && ++attributes > kMostAttributes) break;
    if (last == '=' && is_among(c, "\"'")) {
      quotes = true;
      end = text.find(c, end + 1);
      if (end == std::string_view::npos) break;
    } else if (last == '=' && c == '{') {
      end = past_brackets(text, end).value_or(end + 1) - 1;  // A JSX expression may hold '>'.
    }
    if (is_blank(c)) {
      const Range blanks = range_of(end, skip_while(text, end, is_blank));
      if (ends_tag_early(text, blanks)) break;
      end = blanks.end - 1;
    } else {
      last = c;
    }
  }
  return {.quotes = quotes};
}

// md4c holds the whole of HTML's table of names, and only its renderer gives access to it.
std::string decode_entity(std::string_view entity) {
  std::string html;
  const auto collect = [](const MD_CHAR* text, MD_SIZE size, void* out) {
    static_cast<std::string*>(out)->append(text, size);
  };
  md_html(entity.data(), static_cast<MD_SIZE>(entity.size()), collect, &html, 0, 0);
  const std::size_t start = std::string_view("<p>").size();
  const std::string text = html.substr(start, html.rfind("</p>") - start);
  if (text == "&amp;") return "&";
  if (text == "&lt;") return "<";
  if (text == "&gt;") return ">";
  if (text == "&quot;") return "\"";
  return text.starts_with('&') ? std::string(entity) : text;
}

std::optional<BlockKind> block_kind(std::string_view name) {
  if (is_one_of(name, {"h1", "h2", "h3", "h4", "h5", "h6", "title", "summary"})) {
    return BlockKind::kHeading;
  }
  if (is_one_of(name, {"li", "dt", "dd", "option"})) return BlockKind::kListItem;
  if (is_one_of(name, {"td", "th"})) return BlockKind::kTableCell;
  if (is_one_of(name, {"caption", "figcaption", "legend"})) return BlockKind::kCaption;
  if (is_one_of(name, {"p",      "div",    "blockquote", "section", "article", "aside",
                       "header", "footer", "main",       "nav",     "ul",      "ol",
                       "dl",     "table",  "tr",         "figure",  "hr",      "body",
                       "head",   "form",   "details",    "center",  "address", "button"})) {
    return BlockKind::kParagraph;
  }
  return std::nullopt;
}

void note_date(ProseBuilder& prose, const HtmlTag& tag) {
  const std::string_view source = prose.source();
  for (const std::string_view attribute : {"name", "property", "itemprop"}) {
    const std::optional<Range> key = tag.attribute(source, attribute);
    if (!key || !is_one_of(lower_case(slice(source, *key)),
                           {"date", "dc.date", "dcterms.date", "dcterms.created", "dcterms.issued",
                            "article:published_time", "datepublished"})) {
      continue;
    }
    if (const auto value = tag.attribute(source, tag.name == "time" ? "datetime" : "content")) {
      prose.date(*value);
    }
  }
}

// Where the element's end tag starts, if it has one in `text`.
std::optional<std::size_t> find_end_tag(std::string_view text, const HtmlTag& tag) {
  for (std::size_t at = text.find("</", tag.range.end); at != std::string_view::npos;
       at = text.find("</", at + 2)) {
    if (has_at_ignoring_case(text, at + 2, tag.name) &&
        !in_name(char_at(text, at + 2 + tag.name.size()))) {
      return at;
    }
  }
  return std::nullopt;
}

// Updates the table or list layout for a tag. Call it before the tag's block is started.
void lay_out(ProseBuilder& prose, const HtmlTag& tag) {
  const bool is_cell = is_one_of(tag.name, {"td", "th"});
  if (tag.name == "table" || (!prose.in_cell() && is_one_of(tag.name, {"ul", "ol", "dl"})))
    prose.start_group();
  if (tag.name == "tr") prose.start_row();
  if (is_cell || is_one_of(tag.name, {"table", "tr"})) prose.set_in_cell(is_cell && !tag.closing);
}

// 1 unless the attribute is a number of one or two digits.
std::size_t span_of(std::string_view source, const HtmlTag& tag, std::string_view attribute) {
  const std::string_view digits = slice(source, tag.attribute(source, attribute).value_or(Range{}));
  std::size_t count = 0;
  if (digits.size() <= 2) std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return std::max<std::size_t>(count, 1);
}

// A cell that spans columns is placed in the last of them, and one that spans rows in the first.
void start_cell(ProseBuilder& prose, const HtmlTag& tag) {
  const std::size_t rows = span_of(prose.source(), tag, "rowspan");
  for (std::size_t left = span_of(prose.source(), tag, "colspan"); left > 0; --left) {
    prose.start_block(BlockKind::kTableCell);
    prose.span_rows(rows);
  }
}

std::size_t read_tag(ProseBuilder& prose, const HtmlTag& tag, std::string_view text) {
  const bool opens = !tag.closing && !tag.self_closing;
  if (opens_raw_element(tag)) {
    if (tag.name == "pre") prose.start_block();
    return past_element(text, tag);
  }
  if (opens && is_one_of(tag.name, {"code", "kbd", "samp", "tt", "var", "math", "cite", "del", "s",
                                    "strike", "sup"})) {
    const std::size_t reach = tag.name == "math" ? 16 * kInlineReach : kInlineReach;
    const std::optional<std::size_t> end_tag =
        find_end_tag(text.substr(0, tag.range.end + reach), tag);
    if (!end_tag) return tag.range.end;
    const std::size_t end = past_element(text, tag);
    if (tag.name == "sup") {
      // The "th" of "5th" is part of its word, and anything else marks a footnote.
      const std::string_view raised = slice(text, range_of(tag.range.end, *end_tag));
      return is_one_of(raised, {"st", "nd", "rd", "th"}) ? tag.range.end : end;
    }
    if (!is_one_of(tag.name, {"del", "s", "strike"})) prose.opaque(range_of(tag.range.start, end));
    return end;
  }
  if (tag.name == "meta" || tag.name == "time") note_date(prose, tag);
  if (tag.name == "br") prose.space();
  if (tag.name == "blockquote") prose.set_quoted(!tag.closing);
  if (const std::optional<BlockKind> kind = block_kind(tag.name)) {
    // A paragraph that opens a list item or a cell is still that item or cell.
    const bool inherits = opens && kind == BlockKind::kParagraph && prose.block_is_empty();
    lay_out(prose, tag);
    if (opens && kind == BlockKind::kTableCell) {
      start_cell(prose, tag);
    } else if (!inherits) {
      prose.start_block(opens ? *kind : BlockKind::kParagraph);
    }
    if (opens && kind == BlockKind::kHeading && tag.name != "summary")
      prose.set_level(tag.name == "title" ? 1 : tag.name[1] - '0');
  }
  return tag.range.end;
}

}  // namespace

std::optional<Range> HtmlTag::attribute(std::string_view source, std::string_view wanted) const {
  const std::string_view text = source.substr(0, range.end - 1);
  for (std::size_t at = range.start + 1 + name.size(); at < text.size();) {
    const std::size_t key = skip_while(text, at, [](char c) { return !in_name(c); });
    const std::size_t key_end = skip_while(text, key, in_name);
    at = skip_while(text, key_end, is_blank);
    if (char_at(text, at) != '=') continue;
    std::size_t start = skip_while(text, at + 1, is_blank);
    const char quote = is_among(char_at(text, start), "\"'") ? text[start++] : ' ';
    at = skip_while(text, start, [&](char c) { return quote == ' ' ? !is_blank(c) : c != quote; });
    if (lower_case(text.substr(key, key_end - key)) == wanted) return range_of(start, at);
  }
  return std::nullopt;
}

std::optional<HtmlTag> html_tag_at(std::string_view text, std::size_t at) {
  return scan_tag(text, at).tag;
}

bool may_be_unclosed_tag(std::string_view text, std::size_t at) {
  return scan_tag(text, at).quotes;
}

bool opens_raw_element(const HtmlTag& tag) {
  return !tag.closing && !tag.self_closing &&
         is_one_of(tag.name, {"script", "style", "pre", "textarea", "svg", "template"});
}

std::size_t past_element(std::string_view text, const HtmlTag& tag) {
  const std::optional<std::size_t> end_tag = find_end_tag(text, tag);
  return end_tag ? past(text, *end_tag, ">") : text.size();
}

std::optional<std::size_t> read_entity(ProseBuilder& prose, std::size_t at) {
  const std::string_view text = prose.source().substr(0, at + kLongestEntity);
  const std::size_t start = skip_any(text, at + 1, "#");
  const std::size_t end = skip_while(text, start, is_alphanumeric);
  if (end == start || char_at(text, end) != ';') return std::nullopt;
  const Range entity = range_of(at, end + 1);
  prose.replace(entity, decode_entity(slice(text, entity)));
  return entity.end;
}

std::optional<std::size_t> read_html_markup(ProseBuilder& prose, std::size_t at) {
  const std::string_view text = prose.source();
  if (has_at(text, at, "<!--")) {
    const std::size_t end = past(text, at + 2, "-->");
    std::string_view body = slice(text, range_of(at + 2, end));
    if (body.ends_with("-->")) body.remove_suffix(3);
    prose.comment(range_of(at, end), body.substr(skip_any(body, 0, "-")));
    return end;
  }
  if (is_among(char_at(text, at + 1), "!?")) {
    return past(text, at, has_at(text, at, "<?php") ? "?>" : ">");
  }
  const TagScan scan = scan_tag(text, at);
  if (scan.tag) return read_tag(prose, *scan.tag, text);
  if (scan.quotes) prose.mark_rest_as_nested();
  return std::nullopt;
}

std::optional<std::size_t> read_template(ProseBuilder& prose, std::size_t at) {
  const std::string_view text = prose.source();
  const char kind = char_at(text, at + 1);
  if (!is_among(kind, "{%#")) return std::nullopt;
  const std::optional<std::size_t> closer =
      find_inline(text, at + 2, kind == '{' ? "}}" : (kind == '%' ? "%}" : "#}"));
  if (!closer) return std::nullopt;
  const std::size_t end = *closer + 2;
  const std::string_view body = trim(slice(text, range_of(at + 2, *closer)));
  if (kind == '#') prose.comment(range_of(at, end), body);
  // Jekyll and Hugo set code between two tags.
  const std::string_view command = body.substr(skip_any(body, 0, "-<% "));
  if (command.starts_with("highlight ")) {
    return past(text, past(text, end, kind == '%' ? "endhighlight" : "/highlight"),
                kind == '%' ? "%}" : "}}");
  }
  if (kind == '%' && command.starts_with("comment")) {
    return past(text, past(text, end, "endcomment"), "%}");
  }
  if (kind == '{') prose.opaque(range_of(at, end));
  return end;
}

std::size_t read_html_fragment(ProseBuilder& prose, Range range) {
  const std::string_view text = prose.source().substr(0, range.end);
  std::size_t at = range.start;
  while (at < text.size()) {
    const std::size_t mark = std::min(text.find_first_of("<&{", at), text.size());
    prose.text(range_of(at, mark));
    if (mark == text.size()) return mark;
    std::optional<std::size_t> end;
    if (text[mark] == '<') end = read_html_markup(prose, mark);
    if (text[mark] == '&') end = read_entity(prose, mark);
    if (text[mark] == '{') end = read_template(prose, mark);
    if (!end) prose.text(range_of(mark, mark + 1));
    at = end.value_or(mark + 1);
  }
  return at;
}

void read_html(ProseBuilder& prose, std::size_t start) {
  read_html_fragment(prose, range_of(start, prose.source().size()));
}

}  // namespace thence
