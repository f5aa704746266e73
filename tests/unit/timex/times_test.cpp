// Times in whole sentences and documents, with the real tagger and parser.
#include <gtest/gtest.h>

#include <string>

#include "support/fixture.h"

namespace thence {
namespace {

constexpr std::string_view kFriday = "2024-03-15";

struct Case {
  std::string_view marked;
  std::string_view expected;
  std::string_view date;
};

const Time* time_in(const Analysis& analysis, Range range) {
  for (const Time& time : analysis.times) {
    if (time.range.overlaps(range)) return &time;
  }
  return nullptr;
}

// `expected` has what `show` gives for each marked time, or "none".
void check(std::initializer_list<Case> cases, std::string (*show)(const Time&)) {
  for (const auto& [marked, expected, date] : cases) {
    const Fixture fixture(marked);
    const auto analysis = analyzed(fixture.text, date);
    std::string shown;
    for (const Range range : fixture.ranges) {
      const Time* time = time_in(*analysis, range);
      shown += (shown.empty() ? "" : " ") + (time ? show(*time) : "none");
    }
    EXPECT_EQ(shown, expected) << marked;
  }
}

std::string value(const Time& time) { return time.value; }
std::string basis(const Time& time) { return std::string(name(time.basis)); }
std::string verdict(const Time& time) {
  return time.impossible ? "impossible" : time.order_unsettled ? "unsettled" : "sound";
}

TEST(Times, TensePicksTheSideOfTheDocumentsDate) {
  check(
      {{"The boiler failed on «Tuesday». An engineer will call on «Tuesday».",
        "2024-03-12 2024-03-19", kFriday},
       {"The shop closed in «November». It will reopen in «November».", "2023-11 2024-11", kFriday},
       {"The hearing was scheduled for «Monday», she said.", "2024-03-18", kFriday},
       {"They will appeal against «Wednesday»'s ruling.", "2024-03-13", kFriday},
       {"The firm expects to report a «fourth-quarter» loss.", "2023-Q4", kFriday},
       {"The results will come in «two weeks». She wrote it in «two weeks».", "2024-W13 P2W",
        kFriday}},
      value);
}

TEST(Times, AnEntrysDateIsTodayAndCarriesItsYearOn) {
  check({{"12 October 1846\n\nI was born in June 1823.\n\n«5 November»\n\nHe died «yesterday». I "
          "called on «Monday».\n\n«6 January»\n\nI shall write «tomorrow».",
          "1846-11-05 1846-11-04 1846-11-02 1847-01-06 1847-01-07"}},
        value);
}

TEST(Times, AnAsideDoesNotMoveTheStory) {
  check(
      {{"In 1902 she hired Tom, who had been born on 4 May 1870. He started on «9 June».",
        "1902-06-09"},
       {"She left on 2 May 1901. In the autumn of 1904 she went south. She landed on «3 October».",
        "1904-10-03"},
       {"He painted Low Tide (1931).\n\nHe left school. «The next year» he enlisted.", "XXXX"},
       {"She was canonised in 1950. Her feast is kept on «6 July».", "XXXX-07-06"},
       {"He came in May 1954. By early 1958 he had an army. It marched on «13 May».",
        "1958-05-13"}},
      value);
}

TEST(Times, AStepIsTheDateBesideIt) {
  check(
      {{"He enlisted on 3 February 1862. The line broke, but «the next day», «30 August», it held.",
        "1862-08-30 1862-08-30"}},
      value);
}

TEST(Times, ASurnameOrAnOrdinalIsNoTime) {
  check({{"The deed was witnessed by Clara «May» 3 June 2020.", "none"},
         {"It was her «twenty-second» birthday.", "none"},
         {"He meant to stay for a single «winter».", "none"},
         {"Reply within «five Business Days».", "P5D"}},
        value);
}

TEST(Times, AnAbbreviationHasTheOffsetOfItsDayAndPlace) {
  check({{"It landed at «10:00 MSK on 5 May 2012».", "2012-05-05T10:00+04:00"},
         {"It landed in Shanghai at «10:00 CST on 5 May 2012».", "2012-05-05T10:00+08:00"},
         {"It landed in Nepal at «10:00 NST on 5 May 2012».", "2012-05-05T10:00+05:45"},
         {"It left for Shanghai at «10:00 CST on 5 January 2012».", "2012-01-05T10:00-06:00"}},
        value);
}

TEST(Times, PeopleAreNotMonthsOrDays) {
  check({{"«April» said that the van was late.", "none", kFriday},
         {"I drove my sister «June» to the coast.", "none", kFriday},
         {"We had tea with «August»'s wife and Mr «Friday».", "none none", kFriday},
         {"The report for «February» said little, and he said «January» sales fell.",
          "2024-02 2024-01", kFriday},
         {"The forecast for «April» said rain.", "2024-04", kFriday},
         {"We dined with «April» and her husband. «June» is my aunt.", "none none", kFriday},
         {"\"Come in,\" said «April».", "none", kFriday},
         {"She saw it in USA «Today».", "none", kFriday}},
        value);
}

TEST(Times, NeighboursTellWhatANumberIs) {
  check(
      {{"The shares closed on Monday at «9.45».", "none", kFriday},
       {"Brill ended on Monday at «9.45», down a little.", "none", kFriday},
       {"The price review will start on Monday at «9.45».", "2024-03-18T09:45", kFriday},
       {"The bakery closed on Monday at «9.45».", "2024-03-11T09:45", kFriday},
       {"We will be open tomorrow from «9» to «5».", "2024-03-16T09:00 2024-03-16T17:00", kFriday},
       {"The club is open to children from «5» to «11».", "none none", kFriday},
       {"Ring us on ext. «2015».", "none"},
       {"The door code is «1987», and she is on flight LH «2014».", "none none"},
       {"On «March 6» 1200 homes lost power.", "2024-03-06", kFriday},
       {"They set out on a «third march» to the sea.", "none"}},
      value);
}

TEST(Times, LooseFormsAreReadWhole) {
  check({{"It was sealed on «7. June 2018» in Graz.", "2018-06-07"},
         {"It was sealed on «17. 06. 2018».", "2018-06-17"},
         {"It is due Thursday, «7. June 2018» at the latest.", "2018-06-07"},
         {"It covers «2018-06-07»/«2018-07-01».", "2018-06-07 2018-07-01"},
         {"It was sealed on «7thJune 2018».", "2018-06-07"},
         {"It lay open from «the third» to the tenth of May 2018.", "2018-05-03"},
         {"It will be ready «in 72 hours».", "2024-04-02", "2024-03-30"}},
        value);
}

TEST(Times, HistoryFollowsItsStory) {
  check({{"The fleet sailed on 20 December 1799. It reached port on «9 January». «The next day» it "
          "was burnt.",
          "1800-01-09 1800-01-10", kFriday},
         {"The town fell in May 1643, despite the 1639 treaty. In «July» it was retaken.",
          "1643-07", kFriday},
         {"The dam was begun in 1931. «Four years later» it was full, and «that year» the valley "
          "was left.",
          "1935 1935"},
         {"The city was founded in 300 BC. «A decade later» it had walls.", "BC0290"},
         {"We wrote in May 2019. They answered in August 2019, «three months later».", "2019-08"}},
        value);
}

TEST(Times, AYearAloneMovesTheStory) {
  check({{"She was born on 2 May 1880. In 1901 she moved to Leeds. She married on «9 June».",
          "1901-06-09"},
         {"He was born on 2 May 1900. He enlisted in 1925. «That autumn» he sailed.", "1925-FA"},
         {"The siege began on 4 May 1700. The treaty of 1690 was void. On «9 June» the town fell.",
          "1700-06-09"},
         {"The line opened on 4 May 1900. A branch was planned for 1903. On «9 June» a train "
          "crashed.",
          "1900-06-09"}},
        value);
}

TEST(Times, NearbyWordsPickTheOccurrence) {
  check({{"The firm announced the plan «Aug. 21».", "2023-08-21", kFriday},
         {"In «May», the firm hired a new chief.", "2023-05", kFriday},
         {"The firm moved its meeting to «May 11».", "2024-05-11", kFriday},
         {"The mill is to resume trading in Paris «Thursday».", "2024-03-21", "2024-03-16"},
         {"They agreed to buy the mill in «July».", "2024-07", kFriday},
         {"Prices have risen since «year-end».", "2023", kFriday},
         {"The shop will open «this coming weekend».", "2024-W11-WE", kFriday},
         {"The offer expires in «3 days».", "2024-03-18", kFriday},
         {"We will meet «tomorrow at 17.45». Shares closed yesterday at «17.45» in Oslo.",
          "2024-03-16T17:45 none", kFriday},
         {"The invoice is payable on «the last day of April».", "2024-04-30", kFriday}},
        value);
}

TEST(Times, MembersOfAListShareTheirFields) {
  check({{"The class met on «May 2», «9», «16» and «23, 2019» at the hall.",
          "2019-05-02 2019-05-09 2019-05-16 2019-05-23"},
         {"The road was shut in «January», «February» and March 2020.", "2020-01 2020-02"},
         {"The mill ran in 1945 and «Jan»–Mar 1950.", "1950-01"},
         {"The mill ran from the 1920s to «the 40s».", "194"},
         {"On May 4, «12» or «15» people came.", "none none"}},
        value);
}

TEST(Times, NewsReturnsToItsDate) {
  check(
      {{"The club, founded in 1902, said on Thursday that it will move. The vote is due on «2 "
        "April».",
        "2024-04-02", kFriday},
       {"Profit rose in the fourth quarter, it said on Monday. «A year earlier» there was a loss.",
        "2022-Q4", kFriday}},
      value);
}

TEST(Times, TheCalendarHoldsToItsFarEnd) {
  // Its weekdays repeat every 400 years, so 21,000 BC has those of 201.
  check({{"It was «the last Friday of May 21,000 BC».", "BC21000-05-29", kFriday},
         {"It was «the first week of May 29,999 BC».", "BC29999-W18", kFriday}},
        value);
}

TEST(Times, WhatIsUnknownIsNeverFilledIn) {
  check({{"We left on «5 March» and came back «yesterday».", "XXXX-03-05 XXXX-XX-XX"},
         {"Babies born on «29 February» have few birthdays.", "XXXX-02-29", "2023-03-10"}},
        value);
}

TEST(Times, MembersOfARangeShareTheirFields) {
  check({{"The road was shut from «December» to «February 2020».", "2019-12 2020-02"},
         {"It runs from «28 December 2020» to «3 January».", "2020-12-28 2021-01-03"},
         {"The battle («29 June»-«2 July 1863») ended it.", "1863-06-29 1863-07-02"},
         {"On 5 March 2024 the line is closed from «23:00» to «04:30».",
          "2024-03-05T23:00 2024-03-06T04:30"},
         {"The launch is at «8 pm PST» («04:00 UTC») on 9 January 2024.",
          "2024-01-09T20:00-08:00 2024-01-10T04:00Z"}},
        value);
  EXPECT_EQ(analyzed("He reigned between 1509 and 1547.")->times.at(1).range_start, 0U);
  EXPECT_EQ(analyzed("He won in 1509 and 1547.")->times.at(1).range_start, std::nullopt);
}

TEST(Times, OtherThingsThatLookAlikeAreLeftAlone) {
  check({{"You «may» «march» if Theresa «May» agrees.", "none none none"},
         {"He led some «2000» men up the hill.", "none"},
         {"Upgrade from v«2024».1 to «1.10.12» on port «2020».", "none none none"},
         {"See Ames v. Boyd, 512 F.3d «1840», «1852»-53 (2d Cir. «1999»).", "none none 1999"},
         {"Ring 555-«2010» or pay $«1999».", "none none"},
         {"Call 0800 «1999» «2020» or ext «2015».", "none none none"},
         {"The hotel is at «1600» Elm Street, suite «2010».", "none none"},
         {"The image is «1920» x «1080», and the fan makes «2000» rpm.", "none none none"},
         {"In «2006» HP sold a «2000» hp pump.", "2006 none"},
         {"The play is by «August» Wilson.", "none"},
         {"They won «3:1», and a six-«year»-old cheered every «now» and then.", "none none none"},
         {"She told USA «Today» about the day-to-«day» work after the «fall» of Rome.",
          "none none none"}},
        value);
}

TEST(Times, TheDocumentShowsItsOrderOfDayAndMonth) {
  check({{"It was sent on «02/05/2019» and paid on 30/05/2019.", "2019-05-02"},
         {"It was sent on «02/05/2019» and paid on 05/30/2019.", "2019-02-05"},
         {"It was sent on Thursday «02/05/2019».", "2019-05-02"}},
        value);
  check({{"It was sent on «02/05/2019».", "unsettled"},
         {"It was sent on «02/05/2019», filed on 30/05/2019 and paid on 06/30/2019.", "unsettled"},
         {"It was sent on «02.05.2019» and paid on «06/06/2019».", "sound sound"}},
        verdict);
}

TEST(Times, ImpossibleOnesAreKeptAndMarked) {
  check(
      {{"It ends on «31 November», or at «24:30», or on «2021-02-29».",
        "impossible impossible impossible"},
       {"It was signed on «29 February 2020». The fair is held on «29 February».", "sound sound"}},
      verdict);
}

TEST(Times, BasisIsGuessedWhereThereWasAChoice) {
  check({{"It opened in «1960». «Ten years later» it shut.", "stated derived"},
         {"It opened in 1960, on a site cleared in 1955. «Ten years later» it shut.", "guessed"},
         {"It opened in 1960. In «March» it flooded.", "guessed"},
         {"The vote will be on «2 April».", "derived", kFriday},
         {"We will meet at «3:30» tomorrow.", "guessed", kFriday}},
        basis);
}

TEST(Times, EachWrittenFieldHasItsSpan) {
  const auto analysis = analyzed(
      "Meet on Tues., Sept. 3rd, 2024 at 9:30 pm EDT (UTC-4). It was sent on 02/05/19, not "
      "30/05/19.");
  const auto text = [&](TimeId id, std::optional<Span> WrittenFields::* field) {
    const Time& time = analysis->times.at(id);
    return analysis->text(analysis->sentences[time.sentence].range((time.written.*field).value()));
  };
  EXPECT_EQ(text(0, &WrittenFields::weekday), "Tues.");
  EXPECT_EQ(text(0, &WrittenFields::month), "Sept.");
  EXPECT_EQ(text(0, &WrittenFields::day), "3rd");
  EXPECT_EQ(text(0, &WrittenFields::year), "2024");
  EXPECT_EQ(text(0, &WrittenFields::clock), "9:30 pm");
  EXPECT_EQ(text(0, &WrittenFields::zone), "EDT");
  EXPECT_EQ(text(0, &WrittenFields::gloss), "UTC-4");
  EXPECT_EQ(text(1, &WrittenFields::day), "02");
}

TEST(Times, ACityGivesAnOffsetOnlyOnAKnownDay) {
  check({{"We spoke on 9 July 2024 at «3 pm London time».", "2024-07-09T15:00+01:00"},
         {"We spoke on 9 January 2024 at «3 pm Paris time».", "2024-01-09T15:00+01:00"},
         {"We speak at «3 pm London time».", "2024-03-15T15:00", kFriday}},
        value);
}

TEST(Times, AStampKeepsTheWeekdayAfterIt) {
  EXPECT_EQ(analyzed("It is dated 2024-03-12 Wed.")->times.at(0).written.named_weekday,
            Weekday::kWednesday);
}

TEST(Times, AnOffsetKeepsItsAmountAndVagueness) {
  const auto analysis = analyzed("It sank in 1912. Nearly twenty years earlier it had been built.");
  const Time& time = analysis->times.at(1);
  EXPECT_EQ(time.meaning().period, (Period{20, Grain::kYear}));
  EXPECT_EQ(time.meaning().direction, Meaning::Direction::kEarlier);
  EXPECT_EQ(time.meaning().modifier, TimeModifier::kNearly);
  EXPECT_EQ(time.mod, "APPROX");
  EXPECT_EQ(time.counted_from, 0U);
}

std::string date_of(std::string text,
                    const AnalysisOptions& options = {.format = Format::kMarkdown}) {
  const DocumentDate date = analyze(std::move(text), options)->date;
  return (date.value ? to_timex(*date.value) + " " : "") + std::string(name(date.source));
}

TEST(DocumentDate, ComesFromTheStrongestSource) {
  AnalysisOptions options{.format = Format::kMarkdown, .config_date = from_timex("2001")};
  std::string text = "It rained.";
  EXPECT_EQ(date_of(text, options), "2001 config");
  options.file_name = "posts/2002-02-02-rain.md";
  EXPECT_EQ(date_of(text, options), "2002-02-02 file-name");
  text = "3 March 2003\n\n" + text;
  EXPECT_EQ(date_of(text, options), "2003-03-03 dateline");
  text = "---\ndate: 2004-04-04\n---\n" + text;
  EXPECT_EQ(date_of(text, options), "2004-04-04 metadata");
  text += "\n\n<!-- thence-date: 5 May 2005 -->\n";
  EXPECT_EQ(date_of(text, options), "2005-05-05 comment");
  options.date = from_timex("2006");
  EXPECT_EQ(date_of(text, options), "2006 option");
}

TEST(DocumentDate, IsReadFromADateline) {
  for (const char* text :
       {"LONDON, March 5, 2024 (AP) - It rained.", "San Jose, Calif., March 5, 2024 — It rained.",
        "# Rain\n\nTuesday, March 5, 2024\n\nIt rained.", "Published 5 March 2024\n\nIt rained.",
        "Last updated: 2024-03-05", "Posted by Ann Lee on March 5, 2024",
        "By Ann Lee | 5 March 2024"}) {
    EXPECT_EQ(date_of(text), "2024-03-05 dateline") << text;
  }
}

TEST(DocumentDate, IsNeverAStorysDate) {
  for (const char* text :
       {"On 5 March 1953, he died.", "Published 5 March 1851, the novel sold badly.",
        "Ann Lee (5 March 1921 – 3 May 1990) was a poet.",
        "# Changes\n\n## 2024-03-05\n\nFixed a leak.", "Born 5 March 1921",
        "> 5 March 1921\n\nSo the letter opens.",
        "5 March 1921\n\nWe sailed.\n\n6 March 1921\n\nWe sank.", "Due date: 5 March 2024"}) {
    EXPECT_EQ(date_of(text), "none") << text;
  }
}

TEST(DocumentDate, IsReadFromAFileNameButNotFromAnyFolder) {
  const auto named = [](const char* name) { return date_of("", {.file_name = name}); };
  EXPECT_EQ(named("notes_20240305.txt"), "2024-03-05 file-name");
  EXPECT_EQ(named("blog/2024/03/05/rain.md"), "2024-03-05 file-name");
  EXPECT_EQ(named("backup-2024-03-05/rain.md"), "none");
  EXPECT_EQ(named("invoice-20241399.txt"), "none");
}

}  // namespace
}  // namespace thence
