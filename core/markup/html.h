// Reads HTML tag by tag: whole pages, and the pieces that Markdown and wikitext hold. It builds no
// tree, because prose needs none, and a tree builder takes quadratic time on deep nesting and
// moves misplaced text away from its source.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "markup/prose_builder.h"

namespace thence {

struct HtmlTag {
  std::string name;  // In lower case.
  Range range;
  bool closing = false;
  bool self_closing = false;

  // The range of an attribute's value, without its quotes.
  std::optional<Range> attribute(std::string_view source, std::string_view wanted) const;
};

// The tag whose '<' is at `at`.
std::optional<HtmlTag> html_tag_at(std::string_view text, std::size_t at);

// For a '<' that starts no tag: whether a closing quotation mark, anywhere later, could make it
// one.
bool may_be_unclosed_tag(std::string_view text, std::size_t at);

// Just past the end tag of the element, or the end of the text.
std::size_t past_element(std::string_view text, const HtmlTag&);

// Reads the character reference whose '&' is at `at`, and returns where it ends.
std::optional<std::size_t> read_entity(ProseBuilder&, std::size_t at);

// Reads the comment, declaration or tag whose '<' is at `at`, with the whole element if that holds
// no prose, and returns where it ends.
std::optional<std::size_t> read_html_markup(ProseBuilder&, std::size_t at);

// Reads a site generator's `{{ … }}` as an opaque word, `{% … %}` as a statement and `{# … #}` as a
// comment. It starts at `at`, and the result is where it ends.
std::optional<std::size_t> read_template(ProseBuilder&, std::size_t at);

// Whether the tag opens an element whose content is no part of the page's text, as a script's is.
bool opens_raw_element(const HtmlTag&);

// Returns where it stopped. That is past the range if an element such as <script> continues beyond
// it.
std::size_t read_html_fragment(ProseBuilder&, Range);

}  // namespace thence
