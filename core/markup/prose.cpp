#include "markup/prose.h"

#include <algorithm>
#include <array>

#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

struct Markup {
  Format format;
  std::string_view name;
  std::string_view extensions;  // Each between spaces.
  std::string_view aliases;     // What editors call it.
  std::string_view comment_opener;
  std::string_view comment_closer;
  void (*read)(ProseBuilder&, std::size_t);
};

// In the order of Format.
constexpr std::array kMarkups = {
    Markup{Format::kText, "text", " txt text ", " plain plaintext ", "", "", read_text},
    Markup{Format::kMarkdown, "markdown", " md markdown mdown mkd qmd rmd ", " gfm quarto pandoc ",
           "<!-- ", " -->", read_markdown},
    Markup{Format::kMdx, "mdx", " mdx ", " markdown.mdx ", "{/* ", " */}", read_mdx},
    Markup{Format::kHtml, "html", " html htm xhtml ", "", "<!-- ", " -->", read_html},
    Markup{Format::kLatex, "latex", " tex latex ltx ", " plaintex ", "% ", "", read_latex},
    Markup{Format::kRst, "rst", " rst rest ", " restructuredtext ", ".. ", "", read_rst},
    Markup{Format::kAsciiDoc, "asciidoc", " adoc asciidoc ", "", "// ", "", read_asciidoc},
    Markup{Format::kOrg, "org", " org ", " orgmode org-mode ", "# ", "", read_org},
    Markup{Format::kTypst, "typst", " typ ", "", "// ", "", read_typst},
    Markup{Format::kWikitext, "wikitext", " wiki wikitext mediawiki ", "", "<!-- ", " -->",
           read_wikitext},
    Markup{Format::kCommit, "commit", " commit gitcommit ", " git-commit scminput ", "# ", "",
           read_commit},
    Markup{Format::kEmail, "email", " eml ", " mail e-mail ", "", "", read_email},
    Markup{Format::kDocx, "docx", " docx ", "", "", "", read_docx_text},
};

const Markup& markup_of(Format format) { return kMarkups[static_cast<std::size_t>(format)]; }

}  // namespace

Range Block::source_range(Span span) const {
  if (pieces.empty()) return {};
  // The source of the byte at `at`.
  const auto locate = [&](std::uint32_t at) {
    const auto found = std::ranges::partition_point(
        pieces, [at](const Piece& piece) { return piece.prose.end <= at; });
    if (found == pieces.end()) return Range{pieces.back().source.end, pieces.back().source.end};
    if (found->prose.size() != found->source.size()) return found->source;
    const std::uint32_t start = found->source.start + at - found->prose.start;
    return Range{start, start + 1};
  };
  const std::uint32_t start = locate(span.start).start;
  return {start, span.empty() ? start : std::max(start, locate(span.end - 1).end)};
}

const Block::Piece& Block::piece_at(std::uint32_t at) const {
  return *std::ranges::partition_point(pieces.begin(), pieces.end() - 1,
                                       [at](const Piece& piece) { return piece.source.end <= at; });
}

bool Block::accepts(std::string_view written) const {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '='; };
  return writable == Writable::kAnything ||
         (writable == Writable::kPlainAscii && std::ranges::all_of(written, is_plain));
}

Prose read_prose(std::string_view source, Format format) {
  ProseBuilder prose(source);
  const std::size_t body = format == Format::kDocx ? 0 : read_front_matter(prose);
  markup_of(format).read(prose, body);
  Prose read = std::move(prose).finish();
  read.body = static_cast<std::uint32_t>(body);
  return read;
}

std::string_view name(Format format) { return markup_of(format).name; }

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names(kMarkups.size());
  std::ranges::transform(kMarkups, names.begin(), &Markup::name);
  return names;
}

std::optional<Format> format_named(std::string_view name) {
  const std::string word = lower_case(name.substr(name.starts_with('.') ? 1 : 0));
  for (const Markup& markup : kMarkups) {
    if (word == markup.name || in_word_list(markup.extensions, word) ||
        in_word_list(markup.aliases, word)) {
      return markup.format;
    }
  }
  return std::nullopt;
}

std::optional<Format> known_format_of_file(std::string_view path) {
  const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
  if (is_one_of(file, {"COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG"}))
    return Format::kCommit;
  const std::size_t dot = file.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  for (const Markup& markup : kMarkups) {
    if (in_word_list(markup.extensions, lower_case(file.substr(dot + 1)))) return markup.format;
  }
  return std::nullopt;
}

Format format_of_file(std::string_view path) {
  return known_format_of_file(path).value_or(Format::kText);
}

std::string comment_in(Format format, std::string_view text) {
  const Markup& markup = markup_of(format);
  return std::string(markup.comment_opener).append(text).append(markup.comment_closer);
}

}  // namespace thence
