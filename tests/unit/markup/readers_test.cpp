#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <tuple>

#include "markup/language.h"
#include "markup/prose.h"
#include "outline.h"

namespace thence {
namespace {

TEST(PlainText, FindsParagraphsAsAReaderWould) {
  check(
      Format::kText,
      {{"The ferry left the harbour at dawn on Monday\n5 March and did not return.",
        "The ferry left the harbour at dawn on Monday 5 March and did not return."},
       {"Ferry sinks\nThe ferry went down off the point on Monday, the coastguard said.",
        "# Ferry sinks | The ferry went down off the point on Monday, the coastguard said."},
       {"Ferry sinks\n===========\n\nIt sank.", "# Ferry sinks | It sank."},
       {"three days ago", "three days ago"},
       {"Bring:\n- a coat\n- boots that\n  are dry\n2. A map",
        "Bring: | - a coat | - boots that are dry | - A map"},
       {"The harbour board will meet again on March\n12. Nobody expects it to decide.",
        "The harbour board will meet again on March 12. Nobody expects it to decide."},
       {"It rained.\nWe stayed in.", "It rained. We stayed in."},
       {"Dead: 2\nInjured: 14", "# Dead: 2 | Injured: 14"},
       {"They agreed at last on a five-\nyear lease.", "They agreed at last on a five-year lease."},
       {"> It sank.\nI know.", "> It sank. | I know."},
       {"One.\r\rTwo.\r\n\r\nThree.", "One. | Two. | Three."}});
}

TEST(PlainText, EachEntryOfAChatOrALogIsAParagraph) {
  check(Format::kText,
        {{"[01/03/2023, 09:17] Ida: where to\n[01/03/2023, 09:18] Tom: the mill\nby the weir",
          "[01/03/2023, 09:17] Ida: where to | [01/03/2023, 09:18] Tom: the mill by the weir"},
         {"2024-03-01T00:00 up\nMar  1 00:00:07 host down\n00:00:09 up",
          "2024-03-01T00:00 up | Mar 1 00:00:07 host down | 00:00:09 up"},
         {"The ferry left the harbour on Monday at\n2024-03-01 10:00 and did not return.",
          "The ferry left the harbour on Monday at 2024-03-01 10:00 and did not return."}});
}

TEST(PlainText, ALongLineIsAParagraph) {
  const std::string line = std::string(150, 'A') + ".";
  EXPECT_EQ(outline(line + "\nNext.", Format::kText), line + " | Next.");
}

TEST(PlainText, CleansWhatDoesNotShow) {
  check(Format::kText, {{"5\u00A0March\u2009 2024 \t now", "5 March 2024 now"},
                        {"Sep\u00ADtem\u200Bber", "September"},
                        {"Cafe\u0301 \uFB01ve ten\u2011year", "Café five ten-year"},
                        {"\x1B[1;31m5 May\x1B[0m.", "5 May."},
                        {"\x1B[1é", "é"},
                        {"bad \xFF byte", "bad \uFFFD byte"},
                        {"See https://x.org/2019/02/31, www.x.org or a@x.org.", "See ¤, ¤ or ¤."}});
}

TEST(Markdown, KeepsOnlyProse) {
  check(Format::kMarkdown,
        {{"# A *b*\n\nc **d**\ne [f](g) `` h ``.", "# A b | c d e f ¤."},
         {"a\n\n```\nb\n```\n\n    c\n\n> d", "a | > d"},
         {"- [x] a\n  - b\n\n|c|d|\n|-|-|\n|e|f|", "- a | - b | cell c | cell d | cell e | cell f"},
         {"a&nbsp;b &amp; &eacute; \\* &bogus; ~~c~~", "a b & é * &bogus;"},
         {"a[^1] b ![c](d) e\n\n[^1]: Note.", "a b e | caption c | note Note."},
         {"$x^2$ costs $5 to $10 [@key].", "¤ costs $5 to $10 ."},
         {"[a]({{ site.url }}/b) {{ c }} {% if d %}e", "a ¤ e"},
         {"{% highlight c %}\nint a;\n\nint b;\n{% endhighlight %}\n\nc", "c"},
         {"::: {.note}\na\n:::\n\n## b {#c}", "a | # b"},
         {"<div>\n<p>a\nb</p>\n</div>\n\nc <kbd>d</kbd> <https://e.org>", "a b | c ¤ ¤"},
         {"Open a <script> tag.\n\nNext.", "Open a tag. | Next."},
         {"---\n\nA rule is above.\n\n---\n", "A rule is above."}});
  check(Format::kMdx, {{"import A from 'a'\n\n<A b={c > 1}>\n    d {e} f\n</A>", "d ¤ f"}});
}

TEST(Html, KeepsOnlyProse) {
  check(Format::kHtml,
        {{"<p\n\n  inert id=a\r\n\r\n  hidden\n\n>b <c\n\nd e f g > h", "b <c d e f g > h"},
         {"<!doctype html><style>p{}</style><h1>a</h1><p>b<br>c <b>d</b>e", "# a | b c de"},
         {"<ul><li><p>a</p><li>b</ul><table><td>c<td>d</table>", "- a | - b | cell c | cell d"},
         {"<p title='a > b'>5<sup>th</sup> c<sup>1</sup> <code>d</code> &#x2013; 1 < 2",
          "5th c ¤ – 1 < 2"},
         {"<blockquote>a</blockquote><pre>b</pre><figcaption>c</figcaption>", "> a | caption c"}});
}

TEST(Latex, KeepsOnlyProse) {
  check(Format::kLatex,
        {{"\\usepackage{a}\n\\begin{document}\\section*{b}\nc % d\ne\\end{document}f", "# b | c e"},
         {"5~May, 4\\,p.m., 1914--18, ``a'' 5\\% caf\\'e \\c{c}",
          "5 May, 4 p.m., 1914–18, “a” 5% café ç"},
         {"a\\footnote{b \\emph{c}} d~\\cite[p.~2]{e}. $f$ \\ref{g} \\verb|h|",
          "a d. ¤ ¤ ¤ | note b c"},
         {"\\begin{itemize}\\item a \\item[x] b\\end{itemize}", "- a | - b"},
         {"\\begin{tabular}{ll}a & b \\\\ \\hline c\\end{tabular}", "cell a | cell b | cell c"},
         {"a \\begin{equation}b\\end{equation} c\n\\begin{verbatim}d\\end{verbatim}", "a ¤ c"},
         {"a \\iffalse b \\figref{c} d \\fi e \\iffalse f \\else g \\fi h", "a e g h"},
         {"\\href{a}{b} \\mine{c d} \\mine{e}", "b c d ¤"}});
}

TEST(Rst, KeepsOnlyProse) {
  check(
      Format::kRst,
      {{"====\nabcd\n====\n\n*b* **c**\n``d`` `e <f>`_ :mod:`g` h_ [1]_.", "# abcd | b c ¤ e ¤ h."},
       {"a::\n\n   b\n\n   c\n\nd\n\n   e", "a: | d | > e"},
       {".. code:: c\n\n   a\n\n.. note:: b\n   c\n\n.. d\n   e\n\n.. [1] f", "b c | note f"},
       {".. figure:: a.png\n   :width: 2\n\n   b\n\n- c\n- d", "caption b | - c | - d"},
       {"=== ===\na    b\n=== ===\n\n+---+---+\n| c | d |\n+---+---+",
        "cell a | cell b | cell c | cell d"}});
}

TEST(AsciiDoc, KeepsOnlyProse) {
  check(Format::kAsciiDoc,
        {{"= a\nA. Writer\n:toc:\n\n*b* _c_\n`d` {e} https://f.org/g_h[i] <<j,k>>",
          "# a | b c ¤ ¤ i k"},
         {"[source,c]\n----\na\n----\n\n.b\n* c\n** d\n\n////\ne\n////", "caption b | - c | - d"},
         {"NOTE: a.footnote:[b] c\n\n____\nd\n____\n\n|===\n|e |f\n|===",
          "a. c | note b | > d | cell e | cell f"}});
}

TEST(Org, KeepsOnlyProse) {
  check(Format::kOrg, {{"* TODO a :b:\nSCHEDULED: <2024-01-01>\n*c* /d/\n=e= [[f][g]] and/or",
                        "# a | c d ¤ g and/or"},
                       {"#+BEGIN_SRC c\na\n#+END_SRC\n- [X] b[fn:1]\n\n[fn:1] c", "- b | note c"},
                       {"#+CAPTION: a\n| b | c |\n|---+---|\n#+begin_quote\nd\n#+end_quote",
                        "caption a | cell b | cell c | > d"}});
}

TEST(Typst, KeepsOnlyProse) {
  check(Format::kTypst,
        {{"#set text(\n  size: 1pt)\n= a <b>\n*c* _d_ // e\n`f` $g$ @h #link(\"i\")[j].",
          "# a | c d ¤ ¤ ¤ j."},
         {"a#footnote[b] 1914--18 https://c.org/d\n\n- e\n+ f", "a 1914–18 ¤ | note b | - e | - f"},
         {"#figure(table([a], [b]), caption: [c])\n#quote[d]\ne",
          "cell a | cell b | caption c | > d | e"}});
}

TEST(Wikitext, KeepsOnlyProse) {
  check(Format::kWikitext,
        {{"{{Infobox\n| a = {{b}}\n}}\n== c ==\n'''d''' [[e|f]]s [https://g h].{{cn}}",
          "# c | d fs h."},
         {"a<ref name=b>c</ref> {{d}} e<ref name=b/>&nbsp;f\n* g\nh[[Category:i]]",
          "a ¤ e f | note c | - g | h"},
         {"[[File:a.png|thumb|b [[c|d]]]]\n{|\n! e !! f\n|-\n| x=1 | g || h\n|}",
          "caption b d | cell e | cell f | cell g | cell h"}});
}

TEST(Wikitext, ReadsADateTemplateAsWhatItPrints) {
  check(Format::kWikitext,
        {{"a ({{birth date|1950|5|1}}{{snd}}{{Death_date and age|df=yes|2010|6|9|1950|5|1}}) b",
          "a (May 1, 1950 – 9 June 2010) b"},
         {"a ({{birth date and age | 1950 | 05 | 01 | df=y}}) b", "a (born 1 May 1950) b"},
         {"a (born {{birth year|1950}}; {{death year and age|2010|1950|6}}) b",
          "a (born 1950; died June 2010) b"},
         {"a {{circa|1200}}{{ndash}}{{circa}} 1250, {{c.|1300|1310}}",
          "a c. 1200–c. 1250, c. 1300 – c. 1310"},
         {"a {{birth-date|1 May 1950}} b", "a 1 May 1950 b"},
         {"a {{birth date|YYYY|MM|DD}} b {{birth date}} c {{}} d", "a ¤ b ¤ c ¤ d"}});
}

TEST(Wikitext, ReadsTheLifeDatesOfAnInfoboxAsARecord) {
  check(Format::kWikitext,
        {{"{{Infobox person\n| name = [[a|b]]\n| birth_date = {{birth date|df=y|1950|7|1}}<ref>c|d"
          "</ref>\n| death_date = {{death date and age|df=y|2010|6|9|1950|7|1}}\n}}\ne",
          "cell Born: 1 July 1950 | cell Died: 9 June 2010 (aged 59) | e"},
         {"{{infobox a|birth_date=<!-- b|c --> {{nowrap|1&nbsp;May [[1950]]}}<br>d}}e",
          "cell Born: 1 May 1950 | e"},
         {"{{Infobox a\n| death_date = <!-- {{death date|2010|6|9}} -->\n}}\nb", "b"},
         {"{{Cite web|birth_date=1950}}\na", "a"}});
}

TEST(Wikitext, ReadsACommentBesideALifeDate) {
  const Prose prose =
      read_prose("{{Infobox a\n| birth_date = 1950 <!-- thence-ignore -->\n}}", Format::kWikitext);
  EXPECT_EQ(prose.directives.size(), 1U);
}

TEST(Commit, KeepsOnlyProse) {
  check(Format::kCommit,
        {{"Fix `a`\n\nIt broke.\n\n    b()\n\nSigned-off-by: C\n# d\n# ------ >8 ------\ne",
          "# Fix ¤ | It broke."}});
}

TEST(Metadata, EachFormatGivesItsDate) {
  const std::initializer_list<std::tuple<Format, std::string_view, std::string_view>> cases = {
      {Format::kMarkdown, "---\nDate: '2024-03-15' # a\n---\n", "2024-03-15"},
      {Format::kMarkdown, "---\ntitle: a: \"b\ndate: 15 March 2024\n---\n", "15 March 2024"},
      {Format::kMarkdown, "\n--- \r\ndate: 2024-03-15\r\n\r\nIt never closes.", "2024-03-15"},
      {Format::kMarkdown, "---\npublished: true\nevent:\n  date: 2020-01-01\n---\n", ""},
      {Format::kMarkdown, "+++\ndate = 2024-03-15T10:00:00Z\n+++\n", "2024-03-15T10:00:00Z"},
      {Format::kHtml, "<meta content=\"2024-03-15\" property='article:published_time'>",
       "2024-03-15"},
      {Format::kLatex, "\\date{15\\textsuperscript{th}~March 2024}\\begin{document}",
       "15th March 2024"},
      {Format::kLatex, "\\date{\\today}", ""},
      {Format::kRst, ":Date: 2024-03-15\n", "2024-03-15"},
      {Format::kAsciiDoc, "= a\nA. Writer\nv1.0, March 15, 2024: b\n", "March 15, 2024"},
      {Format::kOrg, "#+date: <2024-03-15 Fr 10:00>", "2024-03-15 10:00"},
      {Format::kTypst, "#set document(date: datetime(year: 2024, month: 3, day: 15))",
       "2024-03-15"},
      {Format::kWikitext, "{{date|March 15, 2024}}\n", "March 15, 2024"},
      {Format::kCommit, "a\n\n# Date:      Fri Mar 15 10:00:00 2024 +0000",
       "Fri Mar 15 10:00:00 2024 +0000"},
      {Format::kEmail, "Date: Fri, 15 Mar 2024 10:00:00 +0000\n\na",
       "Fri, 15 Mar 2024 10:00:00 +0000"},
  };
  for (const auto& [format, source, date] : cases) {
    EXPECT_EQ(read_prose(source, format).date.value_or(MetadataDate()).text, date) << source;
  }
}

TEST(Directives, EachFormatReadsItsOwnComment) {
  for (const std::string_view markup : format_names()) {
    const Format format = *format_named(markup);
    const std::string comment = comment_in(format, "thence-off: then-than, invalid-date");
    const std::string source = "One.\n\n" + comment + "\n\nTwo.\n";
    const Prose prose = read_prose(source, format);
    ASSERT_EQ(prose.directives.size(), 1) << markup;
    EXPECT_EQ(prose.directives[0].kind, Directive::Kind::kOff) << markup;
    EXPECT_EQ(prose.directives[0].argument, "then-than, invalid-date") << markup;
    EXPECT_EQ(slice(source, prose.directives[0].range), comment) << markup;
    EXPECT_EQ(outline(source, format).find("thence"), std::string::npos) << markup;
  }
}

TEST(Directives, OneInCodeOrInASentenceIsOnlyMentioned) {
  EXPECT_TRUE(read_prose("```\n<!-- thence-off -->\n[//]: # (thence-off)\n```\n", Format::kMarkdown)
                  .directives.empty());
  EXPECT_TRUE(
      read_prose("Write thence-off there.\nthence-onward", Format::kText).directives.empty());
}

TEST(Language, TellsEnglishFromOtherLanguages) {
  const auto is_english = [](std::string_view text) {
    return is_english_at(read_prose(text, Format::kText), 0, 0);
  };
  for (const std::string_view text :
       {"30 February", "It opened in Los Angeles and La Paz on 30 February.",
        "The de facto capital moved en masse in 1960."}) {
    EXPECT_TRUE(is_english(text)) << text;
  }
  for (const std::string_view text :
       {"Die Sitzung wurde am 31. April 2024 in Bonn eröffnet.", "La réunion est le 31/04/2024.",
        "Встреча прошла 31.04.2024 в Москве.", "Cơ thể than chì của nó là màu đen.",
        "31 April 2024\n\nDe vergadering van het bestuur is niet doorgegaan."}) {
    EXPECT_FALSE(is_english(text)) << text;
  }
}

}  // namespace
}  // namespace thence
