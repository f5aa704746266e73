// A long file is checked in chunks. They find a slip wherever it stands, and after any edit the
// cached findings equal those of a fresh run.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "checks/checker.h"
#include "checks/records/stamp.h"
#include "document/document.h"
#include "manuscript.h"
#include "summary.h"

namespace thence {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Enough for a dozen chunks.
constexpr int kRows = 800;
constexpr int kFirstDay = 19000;

std::string day(int number) { return to_timex(checks::date_at(kFirstDay + number)); }

// Each "@" is the nth day, and each "%" a digit.
std::string filled(std::string_view pattern, int n, std::mt19937& random) {
  std::string text;
  for (const char c : pattern) {
    text +=
        c == '@' ? day(n) : std::string(1, c == '%' ? static_cast<char>('1' + random() % 3) : c);
  }
  return text;
}

std::string repeated(std::string_view pattern, int count) {
  std::mt19937 random(static_cast<unsigned>(count));
  std::string text;
  for (int n = 0; n < count; ++n) text += filled(pattern, n, random);
  return text;
}

std::vector<std::string> findings_in(const std::string& text, const CheckSettings& settings = {}) {
  const auto analysis = analyze(text, {.format = Format::kMarkdown, .detail = Detail::kChecks});
  std::vector<std::string> found;
  for (const Diagnostic& each : run_checks(*analysis, settings))
    found.push_back(std::string(analysis->text(each.range)) + ": " + each.message);
  return found;
}

TEST(LongFile, ReportsEachSlipInATableOnce) {
  std::string text = "| Date | Item |\n|---|---|\n" + repeated("| @ | lot % |\n", kRows);
  std::vector<testing::Matcher<std::string>> wanted;
  for (int row = 5; row < kRows; row += 47) {
    const std::size_t at = text.find(day(row));
    text[at + 2] = '3';
    wanted.push_back(testing::StartsWith(text.substr(at, 10) + ": The rows run from early"));
  }
  EXPECT_THAT(findings_in(text), testing::ElementsAreArray(wanted));
}

TEST(LongFile, TakesTheHeaderAndTheYearFromFarAbove) {
  const std::string text = "## Rota 2024\n\n| Start | End |\n|---|---|\n" +
                           repeated("| 9:0% | 10:%0 |\n", kRows / 2) +
                           "| 10:00 | 09:00 |\n\n- Tuesday 6 March: tea\n";
  const std::vector<std::string> found = findings_in(text);
  EXPECT_THAT(found, testing::Contains(HasSubstr("09:00: This ends before it starts")));
  EXPECT_THAT(found, testing::Contains(HasSubstr("6 March 2024 is a Wednesday")));
}

TEST(LongFile, OrdersHeadingsThatAreFarApart) {
  std::string text;
  for (const char* date :
       {"2023-11-01", "2023-11-20", "2023-12-10", "2023-01-05", "2024-01-20", "2024-02-01"})
    text += "## " + std::string(date) + "\n\n" + repeated("- 9:00 Tea\n", kRows / 6) + "\n";
  EXPECT_THAT(findings_in(text), ElementsAre(HasSubstr("2023-01-05: The headings run")));
}

TEST(LongFile, HoldsEveryChunkToTheStyleOfTheWhole) {
  const std::string text =
      repeated("We met on May %.\n\n", kRows / 4) + repeated("We met on % May.\n\n", kRows / 2);
  EXPECT_EQ(findings_in(text, {.style = DateStyle::kConsistent}).size(), kRows / 4);
}

struct Shape {
  Format format;
  std::string_view opening;
  std::string_view row;
  int rows;
};

TEST(LongFile, IsAsAFreshRunGivesItAfterEachEdit) {
  const std::vector<Shape> shapes = {
      {Format::kMarkdown, "# Sales 2022\n\nIn UTC:\n\n| Day | Start | End |\n|---|---|---|\n",
       "| @ | 1%:00 | 13:%0 |\n", 300},
      {Format::kMarkdown, "---\ntitle: Log\ndate: 2022-05-01\n---\n\n",
       "## 1.%.% (@)\n\nUpcoming:\n\n- Monday % May\n- 1%:00 Tea\n\n", 200},
      {Format::kText, "", "May 202%\n\nNotes\n\nMonday % May: tea\n@ 1%:00 talk\n\n", 200},
      {Format::kText, "", "On @ the tenant paid for 2 weeks, from 1% May 2022 to 1% May 2022.\n\n",
       200},
      {Format::kText, "Chat\n\n", "[@ 1%:00] Ann: see you on Monday % May 2022\n", 400},
      {Format::kMarkdown, "",
       "%.% The tenant shall answer within % weeks of the notice.\n\nThe notice came on @. Under "
       "clause %.% the tenant must answer by 2% March 2022.\n\n",
       60},
      {Format::kMarkdown, "",
       "Ann Reed was born in 18%0. In 190%, aged 7%, she left.\n\n# Tom Gray (18%0)\n\n", 40}};
  const std::vector<std::string_view> typed = {
      "%",
      "@",
      "",
      "\n",
      "\n\n",
      "| ",
      "- ",
      "\n# ",
      " EST",
      " Mary ",
      "**",
      ". That is wrong. ",
      "\n\n## May 202%\n\n",
      "\n\n| End | Start |\n|---|---|\n",
      "\n\nDas ist nicht der Tag, und sie wird es auch nicht.\n\n"};
  const CheckSettings settings{.style = DateStyle::kConsistent};
  for (const Shape& shape : shapes) {
    std::mt19937 random(static_cast<unsigned>(shape.row.size()));
    std::string text = std::string(shape.opening) + repeated(shape.row, shape.rows);
    Document document(
        text, {.format = shape.format, .file_name = "05-01-2022.md", .detail = Detail::kEvents});
    Checker checker;
    checker.run(*document.analysis(), *document.update(), settings);
    std::size_t findings = 0;
    for (int edit = 0; edit < edits_to_make(12); ++edit) {
      // Now and then it starts again, before the edits have broken all of its structure.
      if (edit % 40 == 39) {
        text = std::string(shape.opening) + repeated(shape.row, shape.rows);
        document.replace(text);
      }
      const std::size_t size = edit % 7 == 6 ? random() % 900 : random() % 3;
      const auto start = static_cast<std::uint32_t>(random() % (edit % 9 == 8 ? 80 : text.size()));
      const Range range{start, static_cast<std::uint32_t>(std::min(start + size, text.size()))};
      const std::string words =
          filled(edit % 5 == 4 ? shape.row : typed[random() % typed.size()], edit, random);
      text.replace(range.start, range.size(), words);
      document.edit(range, words);
      const auto found = checker.run(*document.analysis(), *document.update(), settings);
      ASSERT_TRUE(same_lines(summary(found), summary(run_checks(*document.analysis(), settings))))
          << shape.row << "edit " << edit << " put «" << words << "» at " << start << " for "
          << size;
      findings += found.size();
    }
    EXPECT_GT(findings, 0U) << shape.row;
  }
}

TEST(LongFile, IsAsAFreshRunGivesItInAWork) {
  const std::string table =
      "| Day | Start | End |\n|---|---|---|\n" + repeated("| @ | 1%:00 | 13:%0 |\n", 200);
  const std::string log = repeated("## @\n\n- Monday % May\n- 1%:00 Tea\n\n", 200);
  std::vector<std::string> texts = {"", log, table, "", log};
  const std::vector<std::string_view> typed = {"", "%", "@", "\n\n# May 202%\n\n",
                                               "\n- Monday % May\n"};
  std::mt19937 random(static_cast<unsigned>(table.size()));
  Document document("", {.detail = Detail::kEvents});
  Checker checker;
  for (int edit = 0; edit < edits_to_make(12); ++edit) {
    std::vector<SourceFile> files;
    files.reserve(texts.size());
    for (const std::string& text : texts)
      files.push_back({std::to_string(files.size()) + ".md", text, {.format = Format::kMarkdown}});
    document.set_files(files);
    const auto found = checker.run(*document.analysis(), *document.update(), {});
    ASSERT_FALSE(found.empty());
    ASSERT_TRUE(same_lines(summary(found), summary(run_checks(*document.analysis(), {}))))
        << "edit " << edit;
    // The edits are near the ends of the files, where a chunk meets another file's.
    std::string& text = texts[random() % texts.size()];
    const std::size_t inset = std::min<std::size_t>(random() % 30, text.size());
    text.replace(edit % 2 == 0 ? inset : text.size() - inset, random() % 30,
                 filled(typed[random() % typed.size()], edit, random));
  }
}

}  // namespace
}  // namespace thence
