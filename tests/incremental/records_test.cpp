// After any edit to a page of tables, lists and front matter, the result equals that of a fresh
// open.
#include <gtest/gtest.h>

#include <random>

#include "checks/checker.h"
#include "document/document.h"
#include "manuscript.h"
#include "summary.h"

namespace thence {
namespace {

struct Page {
  Format format;
  std::string_view section;  // Each "%" is a digit.
  std::vector<std::string_view> typed;
};

std::string filled(std::string_view pattern, std::mt19937& random) {
  std::string text(pattern);
  for (char& c : text) {
    if (c == '%') c = static_cast<char>('1' + random() % 3);
  }
  return text;
}

TEST(Records, AreAsAFreshOpenGivesThemAfterEachEdit) {
  const std::vector<Page> pages = {
      {Format::kMarkdown,
       "## May 202%\n\nAll are welcome.\n\n| Day | Date | Start | End |\n|---|---|---|---|\n"
       "| Mon | 1% May | 1%:00 UTC | 1%:30 |\n| Tue | 2% May | 1%:00 EST | 1%:00 |\n\nBring a "
       "hat.\n\n"
       "- 202%-05-01 Walk\n- 202%-05-1% Talk\n  - 9:00 Tea\n- 202%-05-2% Swim\n- 202%-06-01 "
       "Run\n\n",
       {"|", "\n", "\n\n", "- ", "# ", "<td>", "</table>", "---\n", "Sun ", "%", ": "}},
      {Format::kHtml,
       "<h2>May 202%</h2>\n<p>All are welcome.</p>\n<table><tr><th>Start</th><th>End</th></tr>\n"
       "<tr><td>\n<p>202%-05-1%</p>\n<p>or so</p></td><td>202%-05-1%</td></tr></table>\n<p>Bring a "
       "hat.</p>\n",
       {"<td>", "</td>", "<tr>", "<table>", "</table>", "<ul><li>", "\n<p>", "%"}},
      {Format::kRst,
       "May 202%\n--------\n\nAll are welcome.\n\n==========  ===\nStart       End\n==========  "
       "===\n"
       "202%-05-1%  202%-05-1%\n==========  ===\n\nBring a hat.\n\n",
       {"  ", "\n", "\n\n", "\n===\n", "- ", "|", "%"}}};
  const CheckSettings settings{.style = DateStyle::kConsistent};
  std::size_t findings = 0;
  for (const Page& page : pages) {
    std::mt19937 random(static_cast<unsigned>(page.format));
    std::string text = "---\ntitle: Rota 2022\ndate: 2022-05-01\nstart: 2022-05-03\n---\n\n";
    for (int n = 0; n < 50; ++n) text += filled(page.section, random);
    const AnalysisOptions options{
        .format = page.format, .file_name = "2022-05-01.md", .detail = Detail::kEvents};
    Document document(text, options);
    Document fresh(text, options);
    Checker checker;
    checker.run(*document.analysis(), *document.update(), settings);
    for (int edit = 0; edit < edits_to_make(40); ++edit) {
      const auto start =
          static_cast<std::uint32_t>(random() % (edit % 8 == 0 ? 60 : text.size() - 4));
      const Range range{start, start + static_cast<std::uint32_t>(random() % 3)};
      const std::string typed = filled(page.typed[random() % page.typed.size()], random);
      text.replace(range.start, range.size(), typed);
      document.edit(range, typed);
      const auto found = checker.run(*document.analysis(), *document.update(), settings);
      // A change of format makes it forget all but the parses.
      fresh.replace(text);
      fresh.set_options({.format = Format::kDocx});
      fresh.set_options(options);
      fresh.update();
      ASSERT_TRUE(same_lines(
          summary(document.analysis()->prose) + summary(found),
          summary(fresh.analysis()->prose) + summary(run_checks(*fresh.analysis(), settings))))
          << "edit " << edit << " put «" << typed << "» at " << start;
      findings += found.size();
    }
  }
  EXPECT_GT(findings, 0U);
}

}  // namespace
}  // namespace thence
