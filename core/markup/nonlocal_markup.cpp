#include "markup/nonlocal_markup.h"

#include "markup/html.h"
#include "markup/latex_listings.h"
#include "markup/markdown_containers.h"
#include "markup/scan.h"

namespace thence {
namespace {

template <typename Test>
bool any_place_of(std::string_view word, std::string_view text, Test test) {
  for (std::size_t at = text.find(word); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    if (test(at)) return true;
  }
  return false;
}

std::size_t count(std::string_view word, std::string_view text) {
  std::size_t found = 0;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) ++found;
  return found;
}

// Whether the text has an unmatched bracket, by MarkupScanner's rules. `pairs` lists them: "{}[]".
bool has_lone_bracket(std::string_view text, std::string_view pairs) {
  for (; !pairs.empty(); pairs.remove_prefix(2)) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size() && depth >= 0; at += text[at] == '\\' ? 2 : 1) {
      depth += static_cast<int>(text[at] == pairs[0]) - static_cast<int>(text[at] == pairs[1]);
    }
    if (depth != 0) return true;
  }
  return false;
}

// An unclosed quotation mark in a tag, and a <math> element, are scanned much further than other
// markup.
bool has_nonlocal_html(std::string_view text) {
  return any_place_of("<", text, [&](std::size_t at) {
    const auto tag = html_tag_at(text, at);
    return tag ? tag->name == "math" : may_be_unclosed_tag(text, at);
  });
}

// "[label]: address" opens a line, perhaps after the marks of a list or a quotation. "[^1]: text"
// is a footnote.
bool defines_a_link(std::string_view text) {
  return any_place_of("]:", text, [&](std::size_t close) {
    const std::size_t floor = close - std::min(close, kInlineReach);
    const std::string_view lead = text.substr(floor, close - floor);
    for (std::size_t open = lead.size(); open > 0;) {
      open = lead.rfind('[', open - 1);
      if (open == std::string_view::npos) return false;
      if (char_at(lead, open - 1) == '\\') continue;
      const std::size_t before = lead.substr(0, open).find_last_not_of(" \t>-*+.)0123456789");
      return char_at(lead, open + 1) != '^' && !is_ascii_letter(char_at(lead, before));
    }
    return false;
  });
}

bool may_use_a_link(std::string_view text) {
  return any_place_of("[", text, [&](std::size_t at) { return char_at(text, at + 1) != '^'; });
}

bool has_fence(std::string_view text) {
  return count("```", text) + count("~~~", text) + count(":::", text) > 0;
}

// Whether the text has an AsciiDoc title. The document's first title opens its header.
bool has_title(std::string_view text) {
  const auto opens = [&](std::size_t at) { return opens_line(text, at); };
  return any_place_of("= ", text, opens) || any_place_of("# ", text, opens);
}

bool has_nonlocal_markup(Format format, std::string_view text, std::string_view source) {
  switch (format) {
    case Format::kText:
    case Format::kRst:
    case Format::kOrg:
      return false;
    case Format::kMarkdown:
    case Format::kMdx:
      return has_nonlocal_html(text) || defines_a_link(text) || has_fenced_directive(text) ||
             (has_fence(text) && has_fenced_directive(source)) ||
             (may_use_a_link(text) && defines_a_link(source));
    case Format::kHtml:
      return has_nonlocal_html(text);
    case Format::kLatex:
      return has_lone_bracket(text, "{}[]") || LatexListings(text).may_declare() ||
             LatexListings(source).are_used_in(text);
    case Format::kTypst:
      return has_lone_bracket(text, "{}[]()");
    case Format::kWikitext:
      return has_nonlocal_html(text) || has_lone_bracket(text, "{}[]");
    case Format::kAsciiDoc:
      return has_title(text);
    case Format::kCommit:
    case Format::kEmail:
    case Format::kDocx:
      break;  // In these formats, how any part is read depends on what precedes it.
  }
  return true;
}

}  // namespace

bool involves_nonlocal_markup(Format format, std::string_view before, std::string_view after,
                              std::string_view source) {
  const auto changes = [&](std::string_view word) {
    return count(word, lower_case(before)) != count(word, lower_case(after));
  };
  return has_nonlocal_markup(format, before, source) ||
         has_nonlocal_markup(format, after, source) ||
         (format == Format::kLatex && changes("\\begin{document}")) ||
         (format == Format::kWikitext && (changes("<ref") || changes("</ref>")));
}

}  // namespace thence
