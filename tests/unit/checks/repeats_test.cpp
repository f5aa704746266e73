// A date that its page gives twice: in other words, by a pattern, or by a count.
#include "slips.h"

namespace thence::slips {
namespace {

const std::string kSchedule =
    "\n\n| Step | Date |\n|---|---|\n| Application deadline | 31 May 2024 |\n"
    "| Voting opens | 10 June 2024 |\n| Voting closes | 24 June 2024 |\n";

TEST(Claims, OfProseAreHeldAgainstTheRowThatTheyName) {
  finds("date-conflict?", "a.md", "Please apply for a grant by «31|21» May." + kSchedule);
  finds("date-conflict?", "a.md", "You may vote online until «24|17» June." + kSchedule);
  finds("date-conflict?", "a.md",
        "The voting will open on «10|11» June 2024 around 4:00 pm." + kSchedule);
  passes("a.md", "Applications open on 2 May." + kSchedule);
  passes("a.md", "We originally asked you to apply by 21 May." + kSchedule);
  passes("a.md", "Please book a room by 21 May." + kSchedule);
}

TEST(Claims, OfOneRangeHaveTheSameEnds) {
  const std::string lead = "The Leeds book fair is on 9–14 July 2024.\n\n";
  finds("date-conflict?", "a.md", lead + "Visit the book fair from 9 July to «14|12» July.\n");
  finds("date-conflict?", "a.md",
        "- 9–«14|12» July: Book fair\n\nIn full:\n\n- 9–14 July: Book fair\n");
  passes("a.md", lead + "The poetry workshop runs from 9 July to 12 July.\n");
}

TEST(Claims, AreNamedByACellThatAlsoHasAnHour) {
  finds("date-conflict", "a.md",
        "- 6 May: Kickoff party\n- 13 May: Code freeze\n- «20|27» May: Test freeze\n"
        "- 30 May: Final release\n\nIn full:\n\n| What | Who | When |\n|---|---|---|\n"
        "| Kickoff party | Ann | 6 May |\n| Code freeze | Bo | 13 May |\n"
        "| Test freeze (18:00 UTC) | Cy | 20 May |\n| Final release | Di | 30 May |\n");
}

TEST(Opening, IsHeldAgainstTheFilesName) {
  finds("date-conflict?", "member-survey-2018.md", "Member survey «2018|2017»\n\nThank you all.\n");
  passes("member-survey-2018.md", "It follows the member survey of 2017.\n");
  finds("date-conflict?", "minutes/2022-09-08.md",
        "Minutes of the board meeting held on «8 September|11 August» 2022 at the office.\n");
  passes("minutes/2022-09-08.md", "Minutes of the meeting held on 11 August 2022 were approved.\n");
  passes("minutes/2022-09-08.md", "The last meeting was held on 11 August 2022.\n");
}

TEST(Opening, IsHeldAgainstTheTitle) {
  const std::string title = "# Newsletter, March 2022\n\n";
  finds("date-conflict?", "a.md", title + "Welcome to the «March|February» issue.\n");
  passes("a.md", title + "The February issue had a wrong address.\n");
  finds("date-conflict?", "2020-11-17.md",
        "# Status 2020-11-17\n\nCutoff time: 2020-11-«17|13» 10:00\n");
  passes("2020-11-17.md", "# Status 2020-11-17\n\nLast cutoff time: 2020-11-13 10:00\n");
}

TEST(Opening, IsHeldAgainstFrontMatter) {
  const std::string matter = "---\ndate: 2016-04-26\n---\n\n";
  finds("date-conflict?", "a.md", matter + "LEEDS, «April|May» 26, 2016 — The mill is open.\n");
  finds("date-conflict?", "a.md", matter + "LEEDS, April, «26|12», 2016 — The mill is open.\n");
  passes("a.md", matter + "LEEDS, April 25, 2016 — The mill is open.\n");
}

TEST(FrontMatter, GivesItsDatesInOrder) {
  finds("date-conflict?", "a.md", "---\ndate: 2021-03-08\nupdated: 2021-«03|01»-19\n---\n");
  passes("a.md", "---\ndate: 2021-03-08\nupdated: 2021-03-05\n---\n");
  finds("date-conflict?", "2023-10-05-walk.md", "---\nevent_date: 2023-«10|09»-05\n---\n");
  finds("date-typo?", "a.md", "Created: 2 March 2014\n\nDiscussed: 4 March «2014|2013»\n");
}

TEST(Links, RepeatTheDatesOfTheirRows) {
  const std::string others =
      "- 6 July [notes](m/2016-07-06.md)\n- 13 July [notes](m/2016-07-13.md)\n";
  finds("date-conflict?", "a.md",
        others + "- «20|21» July [notes](m/2016-07-20.md)\n- 27 July [notes](m/2016-07-27.md)\n");
  passes("a.md", "- 6 July [report](m/2016-07-08.md)\n- 13 July [report](m/2016-07-13.md)\n");
  finds("date-conflict?", "a.md", "- Minutes: [2023-03-«29|15»](2023-03-29.md)\n");
  passes("a.md", "- Party: [2023-03-15](2023-03-29-photos.md)\n");
}

TEST(Counts, OfWeeksAndDaysFollowTheDates) {
  const std::string head = "| Week | Date |\n|---|---|\n| 1 | Sep 5 |\n| 2 | Sep 12 |\n";
  finds("out-of-sequence?", "a.md", head + "| 3 | Sep «19|26» |\n| 4 | Sep 27 |\n| 5 | Oct 3 |\n");
  passes("a.md", head + "| 3 | Sep 19 |\n| 4 | Oct 3 |\n| 5 | Oct 10 |\n| 6 | Oct 17 |\n");
  passes("a.md", head + "| 3 | Sep 19 |\n| 4 | Sep 26 |\n| 5 | Oct 10 |\n");
  const std::string days = "## Day 1: June 12\n\n## Day 2: June ";
  finds("out-of-sequence?", "a.md", days + "«13|12»\n");
  finds("out-of-sequence?", "a.md", days + "13\n\n## Day 3: «June|July» 14\n");
  passes("a.md", days + "13\n\n## Day 3: June 17\n");
}

TEST(Patterns, OfATableHoldInEveryRow) {
  const std::string rows =
      "| First | Last |\n|---|---|\n| 2024-01-01 | 2024-01-12 |\n| 2024-02-05 | 2024-02-16 |\n"
      "| 2024-03-04 | 2024-03-15 |\n| 2024-04-01 | 2024-04-12 |\n| 2024-05-06 | 2024-";
  finds("out-of-sequence?", "a.md", rows + "«05|06»-17 |\n");
  passes("a.md", rows + "05-31 |\n");
  const std::string weekly = "- 5 Sep: Ann\n- 12 Sep: Bo\n- 19 Sep: Cy\n- ";
  finds("out-of-sequence?", "a.md", weekly + "«26|19» Sep: Di\n- 3 Oct: Ed\n- 10 Oct: Flo\n");
  passes("a.md", weekly + "19 Sep: Di\n- 26 Sep: Ed\n- 3 Oct: Flo\n");
}

TEST(ShortLists, ShowTheirOrderInOtherWays) {
  finds("out-of-sequence?", "a.md",
        "- beta 1: 20 June\n- beta 2: 11 «July|June»\n- rc 1: 3 August\n");
  finds(
      "out-of-sequence?", "a.md",
      "- Entries: 15 November 2022\n- Results: 20 December 2022\n- Show: 5 February «2023|2022»\n");
  finds("date-typo?", "agendas/2023/03.md", "- 10:00 on 21 March «2023|2022»\n");
}

TEST(Changelogs, AreInTheOrderOfTheirVersions) {
  finds("out-of-sequence?", "a.md", "## 1.3.1 (2020-«11|10»-12)\n\n## 1.3.0 (2020-11-03)\n");
  passes("a.md", "## 1.3.0 (2020-11-03)\n\n## 1.2.5 (2020-11-12)\n");
  finds("date-conflict?", "a.md",
        "| Version | Date |\n|---|---|\n| 1.2.0 | 2024-03-«12|02» |\n\n## 1.2.0 (2024-03-12)\n");
}

TEST(Months, OfAListAreInOrder) {
  finds("out-of-sequence?", "a.md",
        "- March 2024: Show\n- January «2024|2023»: Talk\n- November 2023: Walk\n- June 2023: "
        "Fair\n");
  passes("a.md",
         "- March 2024: Show\n- May 2022: Talk\n- November 2023: Walk\n- June 2021: Fair\n");
}

TEST(Patterns, ShowWhichDateOfARowComesFirst) {
  const std::string rows =
      "| Patch | Cutoff | Target |\n|---|---|---|\n| A | 2023-09-08 | 2023-09-13 |\n"
      "| B | 2023-10-13 | 2023-10-18 |\n| C | 2023-11-10 | 2023-";
  finds("out-of-sequence?", "a.md", rows + "«11|10»-15 |\n");
  passes("a.md", rows + "12-15 |\n");
}

TEST(Minutes, OpenWithTheDayOfTheirName) {
  for (const std::string line :
       {"## March «12|5», 2024\n", "Meeting notes for March «12|5», 2024\n",
        "| Date | Time | Chair |\n|---|---|---|\n| «12|5» March 2024 | 10:00 | Ann |\n"})
    finds("date-conflict?", "minutes/2024-03-12.md", "# Working group\n\n" + line);
  for (const std::string line : {"## Picnic, March 20, 2024\n", "## March 4\n\n## March 6\n",
                                 "## Deadline\n\nMarch 20, 2024\n"})
    passes("minutes/2024-03-12.md", "# Working group\n\n" + line);
}

TEST(Minutes, AreFollowedByALaterMeeting) {
  finds("tense-mismatch?", "minutes/2023-04-12.md", "# Board\n\nNext meeting: April «26|12»\n");
  passes("minutes/2023-04-12.md", "# Board\n\nNext meeting will review the vote of April 5.\n");
}

TEST(Digits, OfANameOrATitleAreReadAsTheOtherShows) {
  for (const std::string name : {"03-12-2024.md", "12-03-24.md", "240312.md", "2024/0312.md"})
    finds("date-conflict", name, "# Meeting of March «12|5», 2024\n");
  passes("invoice-120503.md", "# Meeting of March 5, 2024\n");
  const auto conflict = testing::Contains("The file's name gives 12 March 2024, not 5 March 2024.");
  EXPECT_THAT(messages("2024-03-12.md", "# Meeting 03/05/2024\n"), conflict);
  EXPECT_THAT(messages("2024-03-12.md", "# Meeting 05/03/2024\n"), conflict);
  EXPECT_THAT(messages("2024-03-12.md", "# Meeting 12/03/2024\n"),
              testing::Each(testing::HasSubstr("to some readers")));
}

TEST(Invitations, GiveTheDayOfTheirOccasion) {
  finds("date-conflict?", "a.md", "# Summit, 6 May 2024\n\nJoin us on «6|16» May 2024 in Leeds.\n");
  passes("a.md", "# Summit, 6 May 2024\n\nJoin us for a briefing on 2 May 2024.\n");
}

TEST(Years, OfOnePageLieTogether) {
  const std::string text = "Book by 9 June 2023. Pay by 16 June 2023. Cancel by 23 June ";
  finds("date-typo?", "a.md", text + "«2023|2022».\n");
  passes("a.md", "Book by 9 June 2023. Pay by 16 June 2023. The hall opened on 23 June 2022.\n");
  passes("a.md", "Book by 9 June 2023. Pay by 16 June 2023. Prices are those of 1 January 2022.\n");
}

TEST(Weekdays, WithNoMonthAreNearTheDayOfWriting) {
  finds("weekday-mismatch?", "a.md", "The deadline is «Wednesday|Monday» the 25th.\n",
        "2020-11-24");
  for (const char* text :
       {"We meet on Friday the 25th.\n", "In January we meet. Come on Monday the 25th.\n"})
    EXPECT_THAT(messages("a.md", text, "2020-11-24"), testing::IsEmpty()) << text;
}

TEST(Weekdays, OfOneParagraphMayBeOfAnotherYear) {
  passes("a.md",
         "- Monday 3 August 2026\n- Monday 10 August 2026\n- Monday 17 August 2026\n"
         "- Monday 24 August 2026\n\n> A deadline of Thursday, Oct 16 ends on Friday, Oct 17.\n");
}

TEST(Programmes, HaveAHeadingForEachOfTheirDays) {
  const std::string lead = "# Summit\n\nIt is on May 6-7, 2024.\n\n";
  finds("date-conflict?", "a.md", lead + "## Day 1, May «6|5»\n\n## Day 2, May 7\n");
  passes("a.md", lead + "## Register by May 1\n\n## Dinner, May 7\n");
  passes("a.md", lead + "## May 5\n\n## May 6\n\n## May 7\n");
}

TEST(Notices, AgreeWithTheirLengths) {
  finds("duration-mismatch?", "a.md", "Join us for a «three|two»-day course on June 5-7, 2023.\n");
  passes("a.md", "We give a two-day course at the fair on June 5-7, 2023.\n");
  passes("a.md", "It is a ten-day course from 5 June to 16 June 2023.\n");
  finds("duration-mismatch?", "a.md", "Voting is open for two weeks, until June «15|29».\n",
        "2023-06-01");
  EXPECT_THAT(messages("a.md", "Voting is open for two weeks, until June 8.\n", "2023-06-01"),
              testing::IsEmpty());
}

TEST(Notices, DoNotAnnounceADayThatHasJustPassed) {
  finds("tense-mismatch?", "a.md", "Join us on «October|September» 7 at the hall.\n", "2023-10-05");
  finds("tense-mismatch?", "a.md", "The hall will close on «October|September» 7.\n", "2023-10-05");
  for (const char* text :
       {"The hall will close on February 7.\n", "We will repeat the talk given on September 7.\n",
        "Next year the hall will close on September 7.\n"})
    EXPECT_THAT(messages("a.md", text, "2023-10-05"), testing::IsEmpty()) << text;
}

TEST(Zones, OfAListAgreeInOneSeason) {
  finds("zone-mismatch?", "a.md", "- Due: 22 July 2026 (AoE) / «23|16» July 2026, 12:00 UTC\n");
  finds("zone-mismatch", "a.md", "We meet at 9am PT (UTC-7) / «4|5»pm UTC.\n");
  finds("zone-mismatch", "a.md", "We meet at 8:30 PT / 15:30 UTC / «21|22»:00 IST.\n");
  finds("zone-mismatch", "a.md",
        "On 5 June 2023 we meet at 15:00 UTC (11am New York, «5|6»pm Berlin).\n");
  finds("zone-mismatch?", "a.md",
        "- Due: 4 February 2026 (AoE) / 5 February 2026, «12|02»:00 UTC\n");
}

}  // namespace
}  // namespace thence::slips
