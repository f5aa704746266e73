// MediaWiki's wikitext. Templates are not expanded, save for dashes and the dates of a life.
#include <algorithm>

#include "markup/html.h"
#include "markup/markup_scanner.h"
#include "markup/readers.h"
#include "markup/wiki_dates.h"

namespace thence {
namespace {

class WikitextReader : public MarkupScanner {
 public:
  explicit WikitextReader(ProseBuilder& prose) : MarkupScanner(prose, "'[{<&|!_") {}

 private:
  void on_line(const SourceLine& line) override {
    const std::string_view text = line.text;
    const std::size_t start = line.range.start;
    const std::size_t level = skip_any(text, 0, "=");
    const std::size_t bullets = skip_any(text, 0, "*#:;");
    if (text.starts_with("{|")) prose_.set_nested(++tables_ > 0);
    if (tables_ > 0 && (is_among(text[0], "|!") || text.starts_with("{|"))) {
      table_line(line);
    } else if (text.starts_with("----") || has_at_ignoring_case(text, 0, "#redirect")) {
      skip(line);
    } else if (level > 0 && level < text.size() && text.ends_with('=')) {
      heading(line.range, range_of(start + level, start + text.find_last_not_of('=') + 1), level);
    } else if (bullets > 0) {
      block(line.range, range_of(start + bullets, line.range.end), BlockKind::kListItem);
      prose_.set_level(bullets);
    } else if (line.indent > 0 && tables_ == 0 && !is_among(text[0], "<{|}")) {
      drop(start, start);
      if (prose_.block_is_empty()) skip(line);  // Preformatted.
    }
  }

  void table_line(const SourceLine& line) {
    const std::size_t start = line.range.start;
    if (line.text.starts_with("|}")) prose_.set_nested(--tables_ > 0);
    if (line.text.starts_with("{|") || line.text.starts_with("|-") || line.text.starts_with("|}")) {
      skip(line);
      return line.text.starts_with("|-") ? prose_.start_row() : prose_.start_group();
    }
    const bool captions = line.text.starts_with("|+");
    start_block(start, past_attributes(start + (captions ? 2 : 1)),
                captions ? BlockKind::kCaption : BlockKind::kTableCell);
  }

  // Skips a cell's attributes, if it has any: `colspan="2" | words`.
  std::size_t past_attributes(std::size_t position) const {
    const std::size_t bar = skip_while(source_.substr(0, position + kInlineReach), position,
                                       [](char c) { return !is_among(c, "|[{<\r\n"); });
    const bool has_some =
        at(bar) == '|' && at(bar + 1) != '|' && is_among('=', between(position, bar));
    return has_some ? bar + 1 : position;
  }

  void on_mark(std::size_t position) override {
    if (has(position, "''")) {
      drop(position, skip_any(source_, position, "'"));
    } else if (has(position, "{{")) {
      read_transclusion(position);
    } else if (at(position) == '[') {
      has(position, "[[") ? internal_link(position) : external_link(position);
    } else if (at(position) == '<') {
      tag(position);
    } else if (at(position) == '&') {
      drop(position, position);
      drop(position, read_entity(prose_, position).value_or(position));
    } else if (tables_ > 0 && (has(position, "||") || has(position, "!!"))) {
      start_block(position, past_attributes(position + 2), BlockKind::kTableCell);
    } else if (has(position, "__")) {  // "__NOTOC__".
      const std::size_t end = skip_while(source_, position + 2, is_ascii_upper);
      if (has(end, "__")) drop(position, end + 2);
    }
  }

  void read_transclusion(std::size_t position) {
    const std::optional<std::size_t> end = past_match(position);
    if (!end) return;
    const std::size_t name_end =
        skip_while(source_, position + 2, [](char c) { return !is_among(c, "|{}"); });
    const std::string name = lower_case(trim(between(position + 2, name_end)));
    const bool alone =
        opens_line(source_, position) && is_among(at(skip_any(source_, *end, " ")), {"\r\n\0", 3});
    if (alone && name == "date" && at(name_end) == '|') {  // Wikinews dates its stories so.
      prose_.date(range_of(name_end + 1, skip_while(source_, name_end + 1,
                                                    [](char c) { return !is_among(c, "|}"); })));
    }
    drop(position, position);
    const Range whole = range_of(position, *end);
    if (whole.size() > 4 && (read_date_template(prose_, whole) || read_life_fields(prose_, whole)))
      return drop(position, *end);
    if (in_word_list(" snd spnd sndash ", name) || name == "spaced ndash" ||
        name == "spaced en dash") {
      prose_.space();
      replace(position, *end, "–");
      return prose_.space();
    }
    if (in_word_list(" ndash mdash nbsp ", name)) {
      return replace(position, *end, name == "nbsp" ? " " : name == "mdash" ? "—" : "–");
    }
    // A template attached to a word or a full stop is a note, and is dropped: "{{citation
    // needed}}".
    const bool is_attached =
        is_alphanumeric(at(position - 1)) || is_among(at(position - 1), ".,;:)>}]");
    alone || is_attached ? drop(position, *end) : opaque(position, *end);
  }

  // "[[target]]", "[[target|words]]" or "[[File:name|thumb|caption]]".
  void internal_link(std::size_t position) {
    const std::optional<std::size_t> end = past_match(position);
    if (!end || past_match(position + 1) != *end - 1) return;
    const Range whole = range_of(position, *end);
    Range words = range_of(position + 2, *end - 2);
    const auto in_space = [&](std::string_view space) {
      return has_at_ignoring_case(source_, position + 2, space);
    };
    if (in_space("category:")) return drop(position, *end);
    for (std::size_t next = words.start; next < words.end; ++next) {
      if (at(next) == '|') words.start = static_cast<std::uint32_t>(next + 1);
      if (is_among(at(next), "[{")) next = past_match(next).value_or(next + 1) - 1;
    }
    if (!in_space("file:") && !in_space("image:")) return inline_prose(whole, words);
    const bool captioned =
        words.start > position + 2 && is_among(' ', slice(source_, words).substr(0, kInlineReach));
    captioned ? aside(whole, words, BlockKind::kCaption) : drop(position, *end);
  }

  // "[https://example.org words]".
  void external_link(std::size_t position) {
    const std::optional<std::size_t> end = past_brackets(source_, position);
    if (!end || !(has(position + 1, "http") || has(position + 1, "//"))) return;
    const std::size_t space = between(position, *end).find(' ');
    if (space == std::string_view::npos) return drop(position, *end);
    inline_prose(range_of(position, *end), range_of(position + space + 1, *end - 1));
  }

  // Finds the next <ref> or </ref>. Stopping at either keeps unclosed references from taking
  // quadratic time.
  std::size_t next_reference_tag(std::size_t position) const {
    while ((position = source_.find('<', position)) != std::string_view::npos) {
      if (has_at_ignoring_case(source_, position, "<ref") ||
          has_at_ignoring_case(source_, position, "</ref>")) {
        return position;
      }
      ++position;
    }
    return source_.size();
  }

  void tag(std::size_t position) {
    const std::optional<HtmlTag> found = html_tag_at(source_, position);
    const bool opens = found && !found->closing && !found->self_closing;
    if (opens && found->name == "ref") {
      const std::size_t closer = next_reference_tag(found->range.end);
      if (at(closer + 1) != '/') return drop(position, found->range.end);
      return aside(range_of(position, past(source_, closer, ">")),
                   range_of(found->range.end, closer), BlockKind::kFootnote);
    }
    if (opens &&
        in_word_list(" nowiki syntaxhighlight source gallery timeline score chem ", found->name)) {
      return opaque(position, past_element(source_, *found));
    }
    drop(position, position);
    drop(position, read_html_markup(prose_, position).value_or(position));
  }

  int tables_ = 0;
};

}  // namespace

void read_wikitext(ProseBuilder& prose, std::size_t start) { WikitextReader(prose).read(start); }

}  // namespace thence
