// Sources that no writer makes, long enough that recursion would overflow the stack and that time
// in the square of their length would run to minutes.
#include <gtest/gtest.h>

#include <string>

#include "markup/prose.h"

namespace thence {
namespace {

constexpr std::size_t kSize = 400'000;

std::string repeated(std::string_view unit, std::size_t size = kSize) {
  std::string text;
  while (text.size() < size) text += unit;
  return text;
}

std::string nested(std::string_view opener, std::string_view closer) {
  const std::size_t depth = kSize / (opener.size() + closer.size());
  return repeated(opener, depth * opener.size()) + "x" + repeated(closer, depth * closer.size());
}

std::string last_block(const std::string& source, Format format) {
  const Prose prose = read_prose(source, format);
  return prose.blocks.empty() ? "" : prose.blocks.back().text;
}

TEST(Extremes, WhatFollowsIsStillRead) {
  const std::pair<Format, std::string> cases[] = {
      {Format::kText, repeated("> ") + "x"},
      {Format::kMarkdown, repeated("> - ") + "x"},
      {Format::kMarkdown, nested("[", "\n](")},
      {Format::kMarkdown, "[a]: b\n\n" + repeated("[a]\n")},
      {Format::kMarkdown, "[a]: " + repeated("b") + repeated("\n\n[a]")},
      {Format::kMarkdown, repeated("a|") + "\n" + repeated("---|") + repeated("\na")},
      {Format::kMarkdown, repeated(":::{a}\n```{note}\n---\n")},
      {Format::kMarkdown, repeated("[^a]: b\n!!! c\n: d\n")},
      {Format::kLatex, repeated("\\newenvironment{a}{") + "\\begin{document}"},
      {Format::kLatex, nested("{A b ", "}") + "\\begin{document}"},
      {Format::kRst, ".. a::\n\n" + repeated(" *b*\n ===\n")},
      {Format::kTypst, nested("#let abstract = [", "]")},
      {Format::kTypst, "#set a(" + repeated("date:datetime(") + "\n"},
      {Format::kEmail, "Subject: " + repeated("=?a?q?") + repeated(" =?utf-8?q?a?=")},
      {Format::kEmail, repeated("Content-Type: multipart/mixed; boundary=a\n\n--a\n") + "\n"},
      {Format::kHtml, nested("<div><b>", "</b></div>")},
      {Format::kLatex, nested("\\footnote{", "}")},
      {Format::kLatex, repeated("\\emph{")},
      {Format::kRst, repeated("- ") + "x"},
      {Format::kAsciiDoc, repeated("*") + " x"},
      {Format::kOrg, repeated("*") + " x"},
      {Format::kTypst, nested("#table([", "])")},
      {Format::kWikitext, nested("[[a|", "]]")},
      {Format::kWikitext, nested("{{a|", "}}")},
      {Format::kWikitext, repeated("<REF>")},
  };
  for (const auto& [format, source] : cases) {
    EXPECT_EQ(last_block(source + "\n\nIt rained.", format), "It rained.")
        << name(format) << ": " << source.substr(0, 30);
  }
}

TEST(Extremes, EachItemOfALongListKeepsItsLink) {
  EXPECT_EQ(last_block(repeated("- [The mill](a.md)\n"), Format::kMarkdown), "The mill");
}

TEST(Extremes, FrontMatterStillGivesItsDate) {
  std::string aliases = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 60; ++i) {
    const std::string name = "a" + std::to_string(i);
    const std::string last = "*a" + std::to_string(i - 1);
    aliases.append(name).append(": &").append(name).append(" [").append(last).append(", ");
    aliases.append(last).append("]\n");
  }
  for (const std::size_t size : {std::size_t{16'000}, kSize}) {
    for (const std::string& matter :
         {"---\ndate: 2024-03-15\n" + aliases + "---",
          "---\ndate: 2024-03-15\na: " + repeated("[", size) + "\n---",
          "---\ndate: 2024-03-15\na:\n" + repeated("- ", size) + "\n---",
          "+++\ndate = 2024-03-15\n" + repeated("a.", size) + "a = 1\n+++"}) {
      const Prose prose = read_prose(matter, Format::kMarkdown);
      ASSERT_TRUE(prose.date) << matter.substr(0, 40);
      EXPECT_EQ(prose.date->text, "2024-03-15");
    }
  }
}

}  // namespace
}  // namespace thence
