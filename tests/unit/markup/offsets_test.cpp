#include <gtest/gtest.h>

#include <random>
#include <string>

#include "markup/prose.h"

namespace thence {
namespace {

std::string_view source_of(std::string_view words, std::string_view source, Format format) {
  const Block block = read_prose(source, format).blocks.at(0);
  const auto start = static_cast<std::uint32_t>(block.text.find(words));
  return slice(source,
               block.source_range({start, start + static_cast<std::uint32_t>(words.size())}));
}

TEST(Offsets, ProseMapsBackToItsSource) {
  EXPECT_EQ(source_of("5 March", "> 🎉 On *5*\r\n> March.", Format::kMarkdown), "5*\r\n> March");
  EXPECT_EQ(source_of("café", "A cafe\u0301.", Format::kText), "cafe\u0301");
  EXPECT_EQ(source_of("café", "A caf&eacute;.", Format::kHtml), "caf&eacute;");
  EXPECT_EQ(source_of("1914–18", "In 1914--18.", Format::kLatex), "1914--18");
  EXPECT_EQ(source_of(kOpaque, "Use `` a`b `` here.", Format::kMarkdown), "`` a`b ``");
  EXPECT_EQ(source_of(kOpaque, "Use \\verb§a¶b§ here.", Format::kLatex), "\\verb§a¶b§");
  EXPECT_EQ(source_of(kOpaque, "See [[a][b]é] here.", Format::kOrg), "[[a][b]é]");
}

TEST(Offsets, APrintedDateMapsToItsTemplateAndACopiedOneToItself) {
  EXPECT_EQ(source_of("May", "On {{birth date|1950|5|1}}.", Format::kWikitext),
            "{{birth date|1950|5|1}}");
  EXPECT_EQ(source_of("1200", "In {{circa|1200}}.", Format::kWikitext), "1200");
  EXPECT_EQ(source_of("May", "{{Infobox a|birth_date = 1 May 1950}}", Format::kWikitext), "May");
}

// Half-typed markup of every kind, in every format.
TEST(Offsets, StayInOrderAndInTheSourceWhateverItHolds) {
  constexpr std::string_view kParts[] = {"word",
                                         "A b.",
                                         " ",
                                         "  ",
                                         "\n",
                                         "\n",
                                         "\n\n",
                                         "\r\n",
                                         "\r",
                                         "\t",
                                         "é",
                                         "\u0301",
                                         "\u00A0",
                                         "\xFF",
                                         "*",
                                         "**",
                                         "_",
                                         "`",
                                         "``",
                                         "```",
                                         "[",
                                         "]",
                                         "[[",
                                         "]]",
                                         "(",
                                         ")",
                                         "{",
                                         "}",
                                         "{{",
                                         "}}",
                                         "{%",
                                         "%}",
                                         "<",
                                         ">",
                                         "<!--",
                                         "-->",
                                         "<p>",
                                         "</p>",
                                         "<code>",
                                         "</code>",
                                         "<ref>",
                                         "</ref>",
                                         "&",
                                         "&amp;",
                                         "\\",
                                         "\\\\",
                                         "$",
                                         "%",
                                         "#",
                                         "# ",
                                         "= ",
                                         "==",
                                         "|",
                                         "{|",
                                         "|}",
                                         "|===",
                                         "- ",
                                         "1. ",
                                         "--",
                                         "---",
                                         "+",
                                         "~",
                                         "^",
                                         "'",
                                         "''",
                                         "\"",
                                         ":",
                                         "::",
                                         ".. ",
                                         "//",
                                         "/*",
                                         "*/",
                                         "@",
                                         "!",
                                         "=C3",
                                         "=",
                                         "https://a.b",
                                         "[^1]",
                                         "[fn:",
                                         "footnote:",
                                         "\\footnote{",
                                         "\\begin{",
                                         "\\verb",
                                         "\\section{",
                                         "\\date{",
                                         "#footnote[",
                                         "#table(",
                                         "#set ",
                                         "date:",
                                         "Date: ",
                                         "#+date: <",
                                         "#+title:",
                                         ":a:",
                                         ".. post",
                                         "File:",
                                         "thence-off",
                                         "<<",
                                         ">>",
                                         ",",
                                         "* TODO",
                                         "[ ]",
                                         "{/*",
                                         "[//]: # (",
                                         "\x1C",
                                         "\x1A",
                                         "!!! a",
                                         "=== \"",
                                         "[^é]:",
                                         ": ",
                                         "```{note}",
                                         ":::{a}",
                                         ".. a::",
                                         "\\abstract{",
                                         "\\begin{document}",
                                         "abstract:",
                                         "Subject: ",
                                         "=?utf-8?b?",
                                         "=?utf-7?q?",
                                         "?=",
                                         "Content-Transfer-Encoding: base64\n\n",
                                         "Content-Transfer-Encoding: quoted-printable\n\n"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 6000; ++round) {
    std::string source;
    for (auto count = random() % 24; count > 0; --count)
      source += kParts[random() % std::size(kParts)];
    for (const std::string_view markup : format_names()) {
      SCOPED_TRACE(std::string(markup) + ": " + source);
      const Prose prose = read_prose(source, *format_named(markup));
      const auto is_inside = [&](Range range) {
        return range.start <= range.end && range.end <= source.size();
      };
      for (const Directive& directive : prose.directives) ASSERT_TRUE(is_inside(directive.range));
      ASSERT_TRUE(!prose.date || is_inside(prose.date->range));
      for (const Block& block : prose.blocks) {
        ASSERT_FALSE(block.text.empty() || block.text.front() == ' ' || block.text.back() == ' ');
        ASSERT_EQ(block.text.find_first_of("\r\n\t\xFF"), std::string::npos);
        ASSERT_EQ(block.text.find("  "), std::string::npos);
        Block::Piece last;
        for (const Block::Piece& piece : block.pieces) {
          ASSERT_TRUE(is_inside(piece.source));
          ASSERT_EQ(piece.prose.start, last.prose.end);
          ASSERT_GE(piece.source.start, last.source.end);
          last = piece;
        }
        ASSERT_EQ(last.prose.end, block.text.size());
      }
    }
  }
}

}  // namespace
}  // namespace thence
