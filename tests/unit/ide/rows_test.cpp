// Which events a timeline lists, and their dates and labels.
#include <gmock/gmock.h>

#include "ide/annotations.h"
#include "ide/timeline_people.h"
#include "support/fixture.h"
#include "timeline_rows.h"

namespace thence::ide {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

// "date: label", in the order they happened.
std::vector<std::string> rows(std::string_view text) {
  std::vector<std::string> result;
  Timeline timeline;
  for (const EventRow& entry : rows_in_order(*analyzed(text), timeline)) {
    if (entry.is_listed()) result.push_back(entry.time->words + ": " + entry.text->label);
  }
  return result;
}

TEST(Rows, ACarriedDateGivesNoRow) {
  EXPECT_THAT(rows("The mill opened in 1850. It employed forty people. They liked it."),
              ElementsAre("1850: The mill opened in 1850"));
}

TEST(Rows, WhatIsSupposedOrDeniedGivesNoRow) {
  EXPECT_THAT(rows("If the mill had shut in 1974, the town would have died."), IsEmpty());
  EXPECT_THAT(rows("The mill did not shut in 1974."), IsEmpty());
}

TEST(Rows, ADateWithSeveralVerbsIsOneRow) {
  EXPECT_THAT(rows("In 1850 she began to build the mill and hired a clerk."),
              ElementsAre("1850: In 1850 she began to build the mill and hired a clerk"));
  EXPECT_THAT(rows("She co-founded the bank in 1850."),
              ElementsAre("1850: She co-founded the bank in 1850"));
}

TEST(Rows, ABirthThatIsToldTwiceIsOneRow) {
  EXPECT_THAT(rows("Ada Quill was born in 1850. She was a miller.\n\n"
                   "Quill was born on 3 May 1850 at Wrayford."),
              ElementsAre("Friday 3 May 1850: Quill was born on 3 May 1850 at Wrayford"));
}

TEST(Rows, AConjunctKeepsItsSubject) {
  EXPECT_THAT(
      rows("The old mill opened in 1850 and shut in 1974."),
      ElementsAre("1850: The old mill opened in 1850", "1974: The old mill … shut in 1974"));
}

TEST(Rows, ARelativeClauseKeepsItsNoun) {
  EXPECT_THAT(
      rows("The bridge, which opened in 1850, fell in 1901."),
      ElementsAre("1850: The bridge, which opened in 1850", "1901: The bridge … fell in 1901"));
}

TEST(Rows, AReportKeepsItsSpeaker) {
  EXPECT_THAT(rows("Her rivals claimed that she stole the design in 1850."),
              ElementsAre("1850: Her rivals claimed that she stole the design in 1850"));
}

TEST(Rows, ALongLabelKeepsItsVerbAndItsDate) {
  std::string subject = "The owner";
  for (int i = 0; i < 20; ++i) subject += " of the great northern mill";
  const auto found = rows(subject + " died in 1850.");
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_THAT(found[0], AllOf(StartsWith("1850: The owner"), HasSubstr("died in 1850")));
  EXPECT_LT(found[0].size(), 320U);
}

TEST(Rows, ADateKeepsItsBoundItsRangeAndItsPart) {
  EXPECT_THAT(
      rows("She stayed until 1860. She served from 1870 to 1875. She left in the late 1880s."),
      ElementsAre(StartsWith("until 1860:"), StartsWith("1870 to 1875:"),
                  StartsWith("the late 1880s:")));
}

TEST(Rows, EachDateIsOneRunAndTheWiderComesFirst) {
  EXPECT_THAT(rows("It rained in 1900. Trade grew in the 1900s. A ship sank in 1900."),
              ElementsAre(StartsWith("the 1900s:"), StartsWith("1900:"), StartsWith("1900:")));
}

TEST(Rows, APersonCalledJuneIsNoDate) {
  EXPECT_THAT(rows("They met in 1931. Henry gave June money and clothes."),
              Not(Contains(HasSubstr("June"))));
}

TEST(Rows, AStorysOutlineHasOneEntryForAScene) {
  const auto analysis = analyzed(
      "On a Monday Nell reached the harbour. She bought a ticket. Three days later she sailed. "
      "The next morning she saw land.");
  EventCache cache;
  EXPECT_THAT(listed_rows(*analysis, cache), SizeIs(4));
  EXPECT_THAT(outline_of(*analysis), SizeIs(3));
}

TEST(Rows, ADayBeforeTheStoryIsCountedBackFromDayOne) {
  EXPECT_EQ(day_in_words(4, {}), "day 4");
  EXPECT_EQ(day_in_words(-3, {}), "four days before day 1");
  EXPECT_EQ(when(Placement{.day = 4}), "on day 4");
  EXPECT_EQ(when(Placement{.day = -3}), "four days before day 1");
}

TEST(Rows, AnAgeIsGivenOnlyWithinTheLife) {
  const auto analysis = analyzed(
      "The mill opened in 1840. Ada Quill was born on 3 May 1850. Ada sailed on 1 May 1880. "
      "Ada died on 9 June 1921. The mill shut in 1974.");
  Timeline timeline;
  const auto entries = rows_in_order(*analysis, timeline);
  NameCache names;
  const TimelinePerson ada = people_of(*analysis, entries, names).at(0);
  std::vector<std::int64_t> ages;
  for (const EventRow& entry : entries) {
    const auto age = age_in(*analysis, entry, ada);
    ages.push_back(age ? age->most : -1);
  }
  EXPECT_THAT(ages, ElementsAre(-1, -1, 29, 71, -1));
}

}  // namespace
}  // namespace thence::ide
