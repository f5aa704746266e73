#include <gmock/gmock.h>

#include "markup/front_matter.h"
#include "outline.h"

namespace thence {
namespace {

// Each block with its column or level, behind "//" if it opens a table or list and "/" for a row.
std::string layout_of(std::string_view source, Format format) {
  std::string text;
  for (const Block& block : read_prose(source, format).blocks) {
    const Layout layout = block.layout;
    text.append(text.empty() ? "" : " ").append(static_cast<std::size_t>(layout.opens), '/');
    text += block.text;
    if (layout.column + layout.level > 0) text += std::to_string(layout.column + layout.level);
  }
  return text;
}

TEST(Layout, GivesTheRowsAndColumnsOfATable) {
  for (const auto& [format, source] : std::initializer_list<std::pair<Format, std::string_view>>{
           {Format::kMarkdown, "| a | b |\n|---|---|\n| `x` | c |\n| d | e |\n"},
           {Format::kMarkdown, "| a | b\n| | c\n| d | e\n"},
           {Format::kHtml, "<table><tr><th>a<th>b<tr><td colspan=2><p>c</p><tr><td>d<td>e</table>"},
           {Format::kRst,
            "+---+---+\n| a | b |\n+===+===+\n|   | c |\n+---+---+\n| d | e |\n+---+---+\n"},
           {Format::kRst,
            ".. list-table::\n\n   * - a\n     - b\n   * -\n     - c\n   * - d\n     - e\n"},
           {Format::kOrg, "| a | b |\n|---+---|\n| | c |\n| d | e |\n"},
           {Format::kAsciiDoc, "|===\n|a |b\n| |c\n|d |e\n|===\n"},
           {Format::kAsciiDoc, "[cols=\"1,2\"]\n|===\n|a\n|b\n|\n|c\n|d\n|e\n|===\n"},
           {Format::kLatex,
            "\\begin{tabular}{ll}\na & b \\\\ \\hline\n & c \\\\\nd & e\n\\end{tabular}"},
           {Format::kTypst, "#table(columns: (auto, 1fr), [a], [b], [], [c], [d], [e])"},
           {Format::kWikitext, "{|\n! a !! b\n|-\n| \n| c\n|-\n| d || e\n|}\n"}})
    EXPECT_EQ(layout_of(source, format), "//a1 b2 /c2 /d1 e2") << source;
  EXPECT_EQ(layout_of("<table><tr><td rowspan=2>a</td><td>b</td></tr><tr><td>c</td></tr>"
                      "<tr><td>d<td rowspan=\"9\">e</table><table><tr><td>f<td>g</table>",
                      Format::kHtml),
            "//a1 b2 /c2 /d1 e2 //f1 g2");
}

TEST(Layout, PartsTwoTablesWithNothingBetween) {
  EXPECT_EQ(layout_of("| a |\n\n| b |\n", Format::kOrg), "//a1 //b1");
  EXPECT_EQ(layout_of("| a |\r\n|---|\r\n\r\n| b |\r\n|---|\r\n", Format::kMarkdown), "//a1 //b1");
}

TEST(Layout, GivesTheLevelsOfHeadingsAndItems) {
  EXPECT_EQ(layout_of("# a\n\n### b\n\n- c\n  - d\n- e\n\nf\n\n- g\n", Format::kMarkdown),
            "a1 b3 //c1 /d2 /e1 f //g1");
  EXPECT_EQ(layout_of("== a\n\n* b\n** c\n", Format::kAsciiDoc), "a2 //b1 /c2");
  EXPECT_EQ(layout_of("- a\n  - b\n", Format::kText), "//a1 /b3");
  EXPECT_EQ(layout_of("\\section{a}\\subsection{b}", Format::kLatex), "a5 b6");
  EXPECT_EQ(layout_of("===\na\n===\n\nb\n===\n\nc\n---\n", Format::kRst), "a5 b6 c8");
}

TEST(FrontMatter, GivesItsTitleAndItsSentencesAsProse) {
  check(Format::kMarkdown,
        {{"---\ntitle: \"The mill\"\nlayout: post\ndate: 2024-03-05\n---\nIt shut.",
          "# The mill | It shut."},
         {"---\nsummary: >-\n  It shut\n  in May.\ntags: [a, b]\n---\n", "caption It shut in May."},
         {"+++\nwhen = \"Fridays at 9am\"\n[menu]\ntitle = \"Home\"\n+++\n",
          "- when: Fridays at 9am"}});
}

TEST(FrontMatter, ListsItsFieldsByRecord) {
  const std::string_view source = "---\na: 1\nlist:\n  - b: 2\n    c: '3'\n  - b: 4\nd: 5\n---\n";
  std::vector<std::string> fields;
  for (const MetadataField& field : front_matter_fields(source)) {
    fields.push_back(std::to_string(field.record)
                         .append(slice(source, field.key))
                         .append(slice(source, field.value)));
  }
  EXPECT_THAT(fields, testing::ElementsAre("0a1", "2b2", "2c3", "3b4", "0d5"));
}

}  // namespace
}  // namespace thence
