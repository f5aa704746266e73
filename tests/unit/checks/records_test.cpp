#include "checks/records/dated_rows.h"
#include "checks/records/path_date.h"
#include "slips.h"

namespace thence::slips {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Records, HoldARowsEndAgainstItsStartInEveryFormat) {
  for (const auto& [name, text] : std::initializer_list<std::pair<std::string, std::string_view>>{
           {"a.md", "| Start | End |\n|---|---|\n| 2027-03-10 | «2027|2026»-03-21 |\n"},
           {"a.html",
            "<table><tr><th>Start<th>End<tr><td><p>2027-03-10</p><td>«2027|2026»-03-21</table>"},
           {"a.rst",
            "==========  ===\nStart       End\n==========  ===\n2027-03-10  «2027|2026»-03-21\n"},
           {"a.rst",
            ".. list-table::\n\n   * - Start\n     - End\n   * - 2027-03-10\n     - "
            "«2027|2026»-03-21\n"},
           {"a.org", "| Start | End |\n|---+---|\n| 2027-03-10 | «2027|2026»-03-21 |\n"},
           {"a.adoc", "|===\n|Start\n|End\n\n|2027-03-10\n|«2027|2026»-03-21\n|===\n"},
           {"a.tex",
            "\\begin{tabular}{ll}\nStart & End \\\\\n2027-03-10 & "
            "«2027|2026»-03-21\n\\end{tabular}"},
           {"a.typ", "#table(columns: 2, [Start], [End], [2027-03-10], [«2027|2026»-03-21])"},
           {"a.wiki", "{|\n! Start !! End\n|-\n| 2027-03-10 || «2027|2026»-03-21\n|}\n"},
           {"a.txt", "Start: 2027-03-10\r\nEnd: «2027|2026»-03-21\r\n"},
           {"a.md", "---\nstart_date: 2027-03-10\nendDate: «2027|2026»-03-21\n---\n"},
           {"a.md", "+++\nstartdate = 2027-03-10\nenddate = «2027|2026»-03-21\n+++\n"}})
    finds("reversed-range", name, text);
}

TEST(Records, HoldALengthAgainstItsStartAndEnd) {
  finds("duration-mismatch", "a.md",
        "| Start | End | Length (min) |\n|---|---|---|\n| 9:20 | 10:00 | «40|30» |\n");
  finds("duration-mismatch", "a.md", "Start: 14:02\nEnd: 14:47\nDuration: «45|75» minutes\n");
  finds("duration-mismatch", "a.md", "- 22:00–06:00 Night shift («8|9» hours)\n");
  finds("duration-mismatch?", "a.md", "- 2:00–3:00 pm Keynote («60|45» minutes)\n");
  finds("duration-mismatch", "a.md",
        "| From | To | Days |\n|---|---|---|\n| 2024-03-04 | 2024-03-15 | «11|15» |\n");
  passes("a.md", "| From | To | Days |\n|---|---|---|\n| 2024-03-04 | 2024-03-15 | 10 |\n");
}

TEST(Records, AskAboutTwoSessionsInOneRoom) {
  const std::string table =
      "| Start | End | Room | Session |\n|---|---|---|---|\n| 09:00 | 10:00 | Barn | Bees |\n"
      "| 10:30 | 12:00 | Hall | Dyes |\n| 10:30 | 11:30 | «Barn|Hall» | Wool |\n";
  finds("out-of-sequence?", "a.md", table);
}

TEST(Records, PassNightsAndFlights) {
  passes("a.md",
         "| Start | End |\n|---|---|\n| 21:00 | 23:00 |\n| 23:00 | 01:00 |\n| 01:00 | 03:00 |\n");
  passes("a.md", "| Opens | Closes |\n|---|---|\n| 06:00 | 01:00 |\n| 9:00 | 5:00 |\n");
  passes("a.md", "| Departs | Arrives | Duration |\n|---|---|---|\n| 17:00 | 10:30 | 9 hours |\n");
  passes("a.md", "| Departs | Arrives |\n|---|---|\n| 5 May 2024 10:00 | 4 May 2024 20:45 |\n");
  passes("a.md", "- 11:00–14:00 Flight to New York (8 hours)\n");
  passes("a.md", "- 08:00–11:30 Train to Paris (150 minutes)\n- 12:00–13:00 Lunch (1 hour)\n");
  finds("duration-mismatch", "a.md", "- 11:00–14:00 Flight safety course («3|8» hours)\n");
}

TEST(Records, HoldAWeekdayAgainstTheCellBesideIt) {
  finds("weekday-mismatch", "a.md", "| Day | Date |\n|---|---|\n| «Sat|Sun» | 30 January 2027 |\n");
  finds("weekday-mismatch", "a.md",
        "# March 2024\n\n| Date | Day |\n|---|---|\n| 4 | Mon |\n| 5 | «Tue|Wed» |\n");
  passes("a.md", "| Days | Dates |\n|---|---|\n| Monday – Friday | 2 – 27 September 2024 |\n");
}

TEST(Records, TakeTheYearFromAHeadingATitleOrAFolder) {
  finds("weekday-mismatch", "a.md",
        "# Rota 2027\n\n## Winter\n\nWe start on «Wednesday|Tuesday», 6 January.\n");
  finds("weekday-mismatch", "a.md", "---\ntitle: Rota 2027\n---\n\n- «Wed|Tue» 6 January: Ann\n");
  finds("weekday-mismatch", "a.md", "## March 2027\n\n- «Tue|Wed» 9: beach\n");
  finds("weekday-mismatch", "fair/2025/a.md", "It opens on «Sunday|Saturday», 15 June.\n",
        "2025-01-10");
  passes("a.md", "# Season 2025\n\n- Saturday 13 December: away\n- Saturday 10 January: home\n");
  passes("fair/2025/a.md", "Entries open on Monday, 14 October.\n");
}

TEST(Records, TellADeterminerFromAWordThatEndsLikeOne) {
  for (const std::string word : {"Delivery", "Beach", "Creche"})
    finds("weekday-mismatch", "a.md", "# Plan 2024\n\n- " + word + " «Friday|Thursday» 3 May\n");
  passes("a.md", "# Plan 2024\n\n- Every Monday, 3 May onwards\n");
}

TEST(Records, CompareTheZonesOfColumnsAndOfRows) {
  finds("zone-mismatch", "a.md",
        "| UTC | CEST | PDT |\n|---|---|---|\n| 15:00 | 17:00 | 08:00 |\n| 16:00 | «18:00|20:00» | "
        "09:00 |\n");
  finds("zone-mismatch", "a.md",
        "## Programme (PST)\n\n- 09:00 (17:00 UTC) Welcome\n- 10:00 («18|20»:00 UTC) Talk\n");
  finds("zone-mismatch", "a.md",
        "| Place | Time |\n|---|---|\n| West | 09:00 PST |\n| East | «12|14»:00 EST |\n| London | "
        "17:00 GMT |\n");
}

TEST(Records, FindTheRowThatIsOutOfOrder) {
  finds("out-of-sequence", "a.md",
        "## 1.3.0 - «2025|2024»-01-10\n\n## 1.2.0 - 2024-11-02\n\n## 1.1.0 - 2024-06-01\n");
  finds("out-of-sequence?", "a.md",
        "| Week | Date |\n|---|---|\n| 1 | 9/3 |\n| 2 | 9/10 |\n| 3 | «9|8»/17 |\n| 4 | 9/24 |\n| "
        "5 | 10/1 |\n");
  finds("out-of-sequence?", "a.txt",
        "14:02 Deploy\n14:10 Alerts\n«14|13»:25 Rollback\n14:47 Resolved\n");
  finds("date-typo", "a.md", "## 1.2.0 / «2019|20119»-09-28\n\n## 1.1.0 / 2019-08-01\n");
  passes("a.md",
         "| Time | Room |\n|---|---|\n| 09:00-10:00 | A |\n| 10:00-11:15 | A |\n| 10:45-12:00 | B "
         "|\n");
}

TEST(Records, HoldTheOpeningAgainstTheFilesName) {
  finds("date-conflict", "_posts/2024-01-08-ferry.md", "---\ndate: «2024|2023»-01-08 10:00\n---\n");
  finds("date-conflict", "blog/2024/03/12/ferry.md", "---\ndate: 2024-«03-12|12-03»\n---\n");
  finds("date-conflict?", "_posts/2024-03-08-ferry.md", "---\ndate: 2024-«03|02»-08\n---\n");
  finds("date-conflict", "minutes/2024-03-13.md", "# Board meeting, «13|6» March 2024\n");
  finds("date-conflict", "2024/wg-06-04.md",
        "# Agenda\n\n- **When**: «June 4th|May 21st», 16:00\n");
  finds("date-conflict", "news-march-2024.rst",
        "News of «March|February» 2024\n=====================\n");
  finds("date-conflict?", "fair/2024/stalls.md", "# Stalls at the «2024|2023» fair\n");
  finds("date-conflict?", "a.md",
        "# Spring Fair «2024|2023»\n\nThe fair will take place on 4 May 2024.\n");
  passes("_posts/2024-01-08-ferry.md", "---\ndate: 2024-01-15\n---\n");
  passes("_posts/2024-01-08-fair.md", "---\ntitle: The fair of 25 January 2024\n---\n");
  passes("blog/2024/review.md", "---\ntitle: 2023 in review\ndate: 2024-01-05\n---\n");
  passes("minutes/2024-03-12.md", "# Board meeting\n\n## Next meeting\n\nDate: 9 April 2024\n");
}

TEST(Records, HoldASummaryAgainstItsSchedule) {
  finds("date-conflict", "a.md",
        "- 4 March: Casting\n- «8|15» April: Dress rehearsal\n- 22 April: First night\n- 6 May: "
        "Party\n\n"
        "| What | When |\n|---|---|\n| Casting | 4 March |\n| Fitting | 8 March |\n"
        "| Dress rehearsal | 8 April |\n| First night | 22 April |\n| Party | 6 May |\n");
}

TEST(Records, HoldWhatACopyLeavesAgainstThePagesDate) {
  finds("date-conflict?", "news-may-2024.md", "---\nslug: news-«may|april»-2024\n---\n");
  finds("date-conflict?", "notes-202405.md", "---\ndate: 2024-«05|04»-08\n---\n");
  finds("date-conflict?", "a.md",
        "---\ntitle: «9|2» May 2024 road closures\ndate: 2024-05-09\n---\n\nThe bridge is shut on "
        "9 May.\n");
  finds("date-conflict?", "a.md",
        "---\ntitle: Bulletin, 9 May 2024\n---\n\n## Parish news, «9|2» May\n\nAll is well.\n");
  finds("date-conflict?", "a.md",
        "---\ndate: 2024-05-09\n---\n\nLEEDS, «May|April» 9, 2024 — The mill has a new owner.\n");
  finds(
      "date-conflict?", "a.md",
      "# Accounts 2024\n\nThe fees for 2024 are below.\n\nList your costs in «2024|2023» here.\n");
  passes("a.md", "# Accounts 2024\n\nThe fees for 2024 are below.\n\nCosts rose in 2023.\n");
  passes("fair-may-2024.md", "---\ndate: 2024-04-08\n---\n\nThe fair will open on 4 May.\n");
  passes("2024-03-05.md", "# Update, 9 April 2024\n\nThe lift is mended.\n");
}

TEST(Records, HoldASentenceAgainstAnotherMentionOfItsOccasion) {
  finds(
      "date-conflict?", "a.md",
      "# Flower show\n\n| What | When |\n|---|---|\n| Entry period begins | 6 May |\n\n## Rules\n\n"
      "The entry period for the flower show is from «6|13» May to 1 June.\n");
  finds("date-conflict?", "a.md",
        "# School\n\nEvening classes start on 8 April.\n\n## Fees\n\nEvening classes start on "
        "«8|15» April.\n");
  passes("a.md",
         "# Courses\n\n## Leeds\n\nEvening classes start on 8 April.\n\n## York\n\nEvening classes "
         "start on 15 April.\n");
  const auto junior = read(
      "a.md", "Evening classes start on 8 April.\n\nJunior evening classes start on 15 April.\n");
  for (const Diagnostic& each : findings(*junior)) EXPECT_NE(each.code, "date-conflict");
}

TEST(Records, HoldAZoneAgainstItsNameAndItsPage) {
  finds("zone-mismatch", "a.md", "The hours are in «CET|CST» (Central European Time).\n");
  finds("zone-mismatch", "a.md", "Entries close at midnight in UTC«-|+»12, anywhere on Earth.\n");
  finds("zone-mismatch?", "a.md",
        "All times are in UTC.\n\n- Backup at 03:00 UTC\n- Report at 09:00 «UTC|JST»\n");
  finds("zone-mismatch?", "a.md", "- Votes: 22 July 2026 (AoE) / «23|22» July 2026, 12:00 UTC\n");
  finds("zone-mismatch?", "a.md",
        "| What | When |\n|---|---|\n| Final proofs (PST) | 14 November |\n\n"
        "- 14 November, end of day «PST|EST»: final proofs\n");
  passes("a.md", "The hours are in Pakistan Standard Time (PST).\n");
  passes("a.md", "We meet at 14:30 Eastern Standard Time (AEST).\n");
  passes("a.md", "All times are in UTC.\n\n- Backup at 03:00 UTC (12:00 JST)\n");
}

TEST(Records, AskAboutARangeThatMayRunBackwards) {
  finds("reversed-range?", "a.md", "The dance runs from 7:00 pm to 10:30 «pm|am».\n");
  finds("reversed-range?", "a.md", "- Book fair, July «8th|18th» - 10th at the hall\n");
  passes("a.md", "- July 18th - 10th anniversary supper\n");
  passes("a.md", "The gate is locked from 7:00 pm to 8:30 am.\n");
}

TEST(Records, KeepTheStagesOfAVersionInOrder) {
  finds("out-of-sequence?", "a.md",
        "- 4.2 beta 1: 6 May 2024\n- 4.2rc1: 30 May 2024\n- 4.2 final: 13 «June|May» 2024\n");
}

TEST(Records, CheckFrontMatterLikeAnyText) {
  finds("invalid-date", "a.md", "---\ndate: 2021-06-«30|31»\n---\n");
  finds("weekday-mismatch", "a.md", "---\ntitle: \"Fair, «Tuesday|Monday» 5 March 2024\"\n---\n");
  finds("then-than", "a.md",
        "---\ndescription: >\n  This one is much better\n  «than|then» the last one.\n---\n");
  finds("date-typo?", "a.md", "---\ndate: «2024|2023»-01-10\n---\n", "2024-01-10");
  passes("a.md", "---\nid: 2021-06-31\ndate: 0000-00-00\ncommand: make test then install\n---\n");
}

TEST(Records, AskAboutAPlanThatIsPast) {
  finds("tense-mismatch?", "a.md", "## Upcoming\n\n- Fair: 7 September «2024|2023»\n",
        "2024-07-01");
  finds("tense-mismatch?", "a.md", "## Next steps\n\n- Book the hall: 7 September «2024|2023»\n",
        "2024-07-01");
  for (const char* text : {"## Next steps\n\n- Answer the letter of 7 September 2023\n",
                           "## Recent or upcoming\n\n- Fair: 7 September 2023\n"})
    EXPECT_THAT(messages("a.md", text, "2024-07-01"), IsEmpty()) << text;
}

TEST(Records, TellAnOccasionFromAKindOfIt) {
  finds("date-conflict?", "a.md",
        "# Show\n\n## Send your entry by «30|9» May\n\nEntries are taken until 30 May.\n");
  passes("a.md",
         "# Show\n\n## Send your entry by 9 May\n\nForeign entries are taken until 30 May.\n");
  passes("a.md", "---\ntitle: Bulletin, 9 May 2024\n---\n\n## Votes of 2 May\n\nAll passed.\n");
}

TEST(Records, AreIgnoredFieldByFieldInFrontMatter) {
  passes("a.md", "---\n# thence-ignore: invalid-date\ndate: 2021-06-31\n---\n");
  passes("a.md", "---\ndate: 2021-06-31 # thence-ignore\n---\n");
  EXPECT_THAT(
      messages("a.md",
               "---\n# thence-ignore\ndate: 2021-06-31\nend: 2021-09-31\n---\n\nOn 31 April.\n"),
      testing::SizeIs(2));
}

TEST(Records, AreReadFileByFileInAWork) {
  const std::string first = "# Meeting of 5 March 2024\n\n";
  const std::string second = "# Meeting of 5 March 2024\n";
  const auto analysis = std::const_pointer_cast<Analysis>(read("a.md", first + second));
  const auto middle = static_cast<std::uint32_t>(first.size());
  analysis->files = {{"2024-03-05.md", {0, middle}, Format::kMarkdown},
                     {"2024-04-02.md",
                      {middle, static_cast<std::uint32_t>(analysis->source.size())},
                      Format::kMarkdown}};
  const std::vector<Diagnostic> found = findings(*analysis);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_GT(found[0].range.start, middle);
  EXPECT_EQ(found[0].message, "The file's name gives 2 April 2024, not 5 March 2024.");
}

TEST(PathDate, IsTakenFromTheNameAndTheNearestFolders) {
  for (const auto& [path, value] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"minutes/2024-03-12.md", "2024-03-12"},
           {"notes_20240312.txt", "2024-03-12"},
           {"C:\\blog\\2024\\03\\12\\best-of-2023.md", "2024-03-12"},
           {"2024-03-12-launch/index.md", "2024-03-12"},
           {"2024/wg-06-04.md", "2024-06-04"},
           {"2024-04/april-09.md", "2024-04-09"},
           {"news-august-2024.rst", "2024-08"},
           {"agendas/2024/04.md", "2024-04"},
           {"2024/you-may-like.md", "2024"},
           {"2024/projects/site/docs/a.md", ""},
           {"cve-2015-8027.md", ""},
           {"season-2023-24.md", ""},
           {"2024-13-45.md", ""},
           {"", ""}}) {
    const auto date = checks::date_in_path(path);
    EXPECT_EQ(date ? to_timex(date->value) : "", value) << path;
  }
}

std::vector<std::string> rows_of(const std::string& name, const std::string& text) {
  std::vector<std::string> rows;
  for (const DatedRow& row : dated_rows(*read(name, text)))
    rows.push_back(to_timex(row.start) + (row.end ? "/" + to_timex(*row.end) : "") + " " +
                   row.label);
  return rows;
}

TEST(DatedRows, TakeTheirDayAndZoneFromTheHeading) {
  EXPECT_THAT(rows_of("a.md",
                      "## 2 May 2024 (UTC)\n\n| Time | Event |\n|---|---|\n| 14:02 | Deploy "
                      "started |\n| 23:30–00:15 | Rollback |\n"),
              ElementsAre("2024-05-02T14:02Z Deploy started",
                          "2024-05-02T23:30Z/2024-05-03T00:15Z Rollback"));
}

TEST(DatedRows, TakeTheirYearFromTheFolderAndTheirDayFromTheItemAbove) {
  EXPECT_THAT(
      rows_of("trip/2027/plan.md", "We fly on 6 March.\n\n- 7 March: Porto\n  - 2:30 Museum\n"),
      ElementsAre("2027-03-07 Porto", "2027-03-07T14:30 Museum"));
}

}  // namespace
}  // namespace thence::slips
