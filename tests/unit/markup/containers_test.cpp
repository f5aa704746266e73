// Prose inside markup that could be taken for code, and code inside what could be taken for prose.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "markup/reread.h"
#include "outline.h"

namespace thence {
namespace {

TEST(Sphinx, ReadsTheDescriptionOfAnObjectButNotItsSignatures) {
  check(Format::kRst,
        {{".. cpp:class:: Mill\n               Mill<T>\n   :no-index:\n\n   grinds corn",
          "grinds corn"},
         {".. envvar:: MILL\n   Names the mill.", "Names the mill."},
         {".. js:function:: f(a)\n\n   :param a: the corn\n   :type a: int\n   :returns: flour",
          "- the corn | - flour"},
         {".. c:macro:: A\n\n   It turns.\n\n   .. code-block:: c\n\n      if a then b\n\n   It "
          "stops.",
          "It turns. | It stops."},
         {".. versionchanged:: 2.1 It turns\n   faster.", "It turns faster."},
         {".. tabs::\n\n   .. group-tab:: Linux\n\n      It turns.\n\n   .. code-tab:: lua\n\n"
          "      Stop the mill.",
          "It turns."},
         {".. rubric:: 5 May\n\n.. figure:: 2019-02-31.png", "5 May"}});
}

TEST(Sphinx, ReadsWhatLooksLikeProseInAnUnknownDirective) {
  check(Format::kRst,
        {{".. exercise:: The old mill\n   :label: a\n\n   Call ``turn(a, b)`` on it.\n\n   x = "
          "f(1)\n\n"
          "   - it turns.\n\nEnd.",
          "The old mill | Call ¤ on it. | - it turns. | End."},
         {".. flag::\n\n   ``a b``'s value is used:", "¤'s value is used:"},
         {".. query::\n\n   SELECT a FROM b\n\n   # Count the sacks.\n   n = count(a)", ""},
         {".. settings::\n\n   {\"opened\": \"2019-02-31\"}", ""},
         {".. aside::\n\n   .. note::\n\n      it turns", "it turns"}});
}

TEST(Sphinx, ReportsWordsThatItLeaves) {
  check(Format::kRst,
        {{".. script::\n\n   if it is late then stop", "unread if it is late then"},
         {".. csv-table::\n\n   1,\t\"it was shut for a year\"", "unread 1,\t\"it was shut for"},
         {".. raw:: html\n\n   <br>", ""},
         {".. code:: text\n\n   it was shut for a year\n\n.. it was shut for a year", ""}});
}

TEST(Rst, ADefinitionIsNoQuotation) {
  check(Format::kRst, {{"Mill\n   It turns.\n\n   It stops.", "- Mill | It turns. | It stops."},
                       {".. [1] It turns.\n\n   It stops.", "note It turns. | It stops."}});
}

TEST(MkDocs, ReadsAdmonitionsAndTabs) {
  check(Format::kMarkdown,
        {{"!!! tip\n    It turns.\n\n    It stops.\n\n        code\n\nEnd.\n\n    code",
          "It turns. | It stops. | End."},
         {"Start.\n???+ info inline \"The `a` mill\"\r\n\tIt turns.",
          "Start. | caption The ¤ mill | It turns."},
         {"=== \"A\"\n\n    !!! note \"\"\n\n        It turns.\n\n    ```\n    code\n    ```\n\n"
          "===+ \"B\"\n    - It stops.",
          "caption A | It turns. | caption B | - It stops."},
         {"> !!! note\n>\n>     It turns.", "> It turns."},
         {"/// note | Mill\nIt turns.\n///", "It turns."},
         {"```\n!!! note\n\n    code\n```\n\nMill\n===\n\n    code", "# Mill"}});
}

TEST(Markdown, ReadsTheLaterParagraphsOfFootnotesAndDefinitions) {
  check(Format::kMarkdown,
        {{"[^é]: One\n    two.\n\n    Three.\n\n        code\n[^b]:\n    Four.\n\nEnd.",
          "note One two. | note Three. | note Four. | End."},
         {"Mill\n: One.\n\n    Two.\n\n~   Three.\n\n    Four.\n\n        code",
          "Mill | - One. | - Two. | - Three. | - Four."},
         {"It is\n~ 5 miles off.", "It is ~ 5 miles off."}});
}

TEST(Myst, ReadsDirectivesThatHoldProse) {
  check(Format::kMarkdown,
        {{"Start.\n```{warning} It turns\nslowly.\n```\nEnd.", "Start. | It turns slowly. | End."},
         {"~~~{admonition} Mills\n:class: tip\nSee {ref}`a`.\n~~~", "caption Mills | See ¤."},
         {"`````{tab-set}\n````{tab-item} A\n---\nsync: a\n---\nIt "
          "turns.\n```c\ncode\n```\n````\n`````\n"
          "End.",
          "It turns. | End."},
         {"- a\n\n  ```{hint}\n  It turns.\n  ```", "- a | - It turns."},
         {"::::{aside}\nit turns\n:::{code-block} c\ncode\n:::\n::::\nEnd.", "it turns | End."},
         {"```{exercise}\n:label: a\n\nCount the sacks.\n```", "Count the sacks."}});
}

TEST(Myst, LeavesCodeAlone) {
  check(Format::kMarkdown,
        {{"````md\n```{note}\nIt turns.\n```\n````\nEnd.", "End."},
         {"```\n> ```\n```{note}\nIt turns.\n```\nEnd.", "End."},
         {"```{python}\n'''It was shut for a year.'''\n```\n```{code-cell}\nIt turns.\n```", ""},
         {"```{octave}\n% Count all of the sacks in it.\nn = count(a)\n```", ""},
         {"```{eval-rst}\nit was shut for a year\n```", "unread it was shut for a"}});
}

TEST(Typst, ReadsTheProseInCode) {
  check(Format::kTypst,
        {{"#show: a.with(\n  title: \"Mills\", // [b]\n  authors: ([A. Orr], \"[c]\"),\n"
          "  abstract: [It *turns*.\n\n  It stops.],\n)\nEnd.",
          "# Mills | It turns. | It stops. | End."},
         {"#let summary = [It turns.]\n#show heading: it => [Part #it.body]", "It turns."},
         {"#if a [It turns.] else [It stops.] End.", "It turns. | It stops. | End."},
         {"#callout(body: [It turns.])[It stops.] a #f([b]) c", "It turns. | It stops. | a ¤ c"},
         {"#figure(```c a[i]```, caption: [b])", "caption b"},
         {"#let a = \"it was shut for a year\"", "unread it was shut for a"}});
}

TEST(Latex, ReadsTheProseOfThePreamble) {
  check(Format::kLatex,
        {{"\\title[a]{Mills}\\author{Ida Marsh and Tom Reed}\n\\Abstract{It turns.\n\nIt stops.}\n"
          "% \\abstract{No.}\n\\begin{document}End.",
          "# Mills | It turns. | It stops. | End."},
         {"\\begin{abstract}It turns.\\end{abstract}\\usepackage{a}\\begin{document}End.",
          "It turns. | End."},
         {"\\newcommand{\\a}{It was shut for a year.}\\def\\abstract{\\begin{quote}}"
          "\\begin{document}End.",
          "It was shut for a year. | End."},
         {"a \\abstract{b} \\begin{abstract}{c}\\end{abstract}", "a | b | c"}});
}

TEST(Latex, AListingIsNoProse) {
  for (const std::string declaration :
       {"\\lstnewenvironment{prog}[1][]{}{}", "\\DefineVerbatimEnvironment%\n {prog}{Verbatim}{}",
        "\\newminted[prog]{lua}{}", "\\newtcblisting[auto counter]{prog}{}",
        "\\NewTCBListing{prog}{ O{} }{}", "\\excludecomment{prog}",
        "\\newenvironment{prog}[1][a]\n{\\small\\verbatim}{\\endverbatim}",
        "\\NewDocumentEnvironment{prog}{m}{\\begin{alltt}}{\\end{alltt}}"}) {
    EXPECT_EQ(outline(declaration + "\\begin{document}a\\begin{prog}b\\end{prog}c", Format::kLatex),
              "a | c")
        << declaration;
  }
  check(Format::kLatex,
        {{"\\begin{code}a\\end{code}\\begin{luacode*}b\\end{luacode*}\\begin{BVerbatim}c", ""},
         {"% \\excludecomment{a}\n\\newenvironment{a}{\\catcode1=1 \\begin{tikzpicture}"
          "\\end{tikzpicture}}{}\\begin{document}\\begin{a}b\\end{a}",
          "b"},
         {"\\newmintinline{lua}{}\\MakeShortVerb{\\|}\\begin{document}a \\luainline{b c} |d| "
          "\\mintinline{c}/e f/ \\lstinline[g]!h! i",
          "a ¤ ¤ ¤ ¤ i"}});
}

TEST(AsciiDoc, TheHeaderHoldsConditionsAndLongAttributes) {
  for (const std::string header :
       {"= a\nifdef::b[]\n:c: d\nendif::b[]\n", "= a\nA. Writer\ninclude::b.adoc[]\n",
        "= a\n:b: c \\\n  d \\\n  e\n", "= a\n:revdate: {docdate}\n", "= a\nA. Writer\n"}) {
    const std::string source = header + "It was shut for a year.";
    EXPECT_EQ(outline(source, Format::kAsciiDoc), "# a | It was shut for a year.") << header;
    EXPECT_FALSE(read_prose(source, Format::kAsciiDoc).date) << header;
  }
  const Prose prose =
      read_prose("= a\nifdef::b[]\nA. Writer\nendif::[]\n1.2, 2024-03-15\n", Format::kAsciiDoc);
  EXPECT_EQ(prose.date.value_or(MetadataDate()).text, "2024-03-15");
}

// Types in the middle of a long source, and expects the prose of a fresh reading.
void check_edit(Format format, std::string_view head, std::string_view typed,
                std::string_view tail) {
  std::string half;
  for (int n = 0; n < 500; ++n) half += "\n\nIt stood empty.";
  half += "\n\n";
  std::string source = std::string(head) + half + half + std::string(tail);
  Prose prose = read_prose(source, format);
  const std::size_t at = head.size() + half.size();
  source.insert(at, typed);
  reread_prose(prose, source, {Splice::of(at, at, typed.size())}, format);
  const Prose fresh = read_prose(source, format);
  EXPECT_TRUE(std::ranges::equal(prose.blocks, fresh.blocks, {}, &Block::text, &Block::text))
      << typed;
  EXPECT_EQ(prose.unread, fresh.unread) << typed;
}

TEST(Reread, FollowsDeclarationsAndFencesThatAreFarOff) {
  check_edit(Format::kLatex, "\\lstnewenvironment{a}{}{}", "\\begin{a}b\\end{a}", "");
  check_edit(Format::kLatex, "\\begin{a}b\\end{a}", "\\lstnewenvironment{a}{}{}", "");
  check_edit(Format::kMarkdown, "```{note}", "```\na\n```", "```\nb");
  check_edit(Format::kMarkdown, "", "```{note}", "```\nb");
}

TEST(Reread, KeepsTheUnreadPassagesInStep) {
  const std::string_view passage = ".. script::\n\n   if it is late then stop";
  check_edit(Format::kRst, passage, passage, passage);
}

}  // namespace
}  // namespace thence
