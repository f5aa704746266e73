// What the chronology and the entities give back: dates of events, lives, ages and mentions.
#include "ide/placement.h"

#include <gmock/gmock.h>

#include "ide/hover.h"
#include "ide/navigation.h"
#include "support/fixture.h"
#include "timeline_rows.h"

namespace thence::ide {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// "value earliest..latest basis", of the event at the cursor.
std::string placed(std::string_view marked, std::string_view date = {}) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text, date);
  const Event* event = time_word_at(*analysis, *fixture.cursor).event;
  if (event == nullptr) return "no event";
  const auto placement = place_event(*analysis, *event);
  if (!placement) return "nowhere";
  return (placement->value ? to_timex(*placement->value) : "?") + " " +
         iso_date(placement->earliest) + ".." + iso_date(placement->latest) + " " +
         std::string(name(placement->basis));
}

TEST(Placing, DatesAnEventByAnAge) {
  EXPECT_THAT(placed("Ada was born in 1850. At the age of 30 she ‸sailed to Lima."),
              StartsWith("188 1880-01-01..1881-12-3"));
}

TEST(Placing, KeepsTheDateThatTheTextNames) {
  EXPECT_EQ(placed("The mill ‸shut in 1974."), "1974 1974-01-01..1974-12-31 stated");
  EXPECT_THAT(placed("The mill ‸shut in the summer of 1974."), StartsWith("1974-SU 1974-0"));
  EXPECT_THAT(placed("The city ‸fell in 146 BC."), StartsWith("BC0146 -0145-01-01..-0145-12-31"));
  EXPECT_THAT(placed("It ‸rained on 5 March."), StartsWith("XXXX-03-05 .. "));
}

TEST(Placing, FallsBackOnTheReferenceTime) {
  EXPECT_EQ(placed("The mill shut in 1974. The workers ‸left the town."),
            "1974 1974-01-01..1974-12-31 guessed");
  EXPECT_THAT(placed("The mill has ‸shut.", "2024-03-15"), StartsWith("? ..2024-03-15"));
  EXPECT_EQ(placed("She ‸locked the door."), "nowhere");
}

TEST(Placing, CountsFromAnEventToTheDay) {
  EXPECT_THAT(placed("Ida married on 4 June 1907. She ‸sailed three days after the wedding."),
              StartsWith("1907-06-07 "));
}

TEST(Placing, TakesNoDateFromABirth) {
  EXPECT_THAT(placed("His mother was born in 1863. The boy ‸ran to the police station."),
              Not(StartsWith("1863 ")));
}

TEST(Placing, PutsWhatADiaryTellsOnItsDay) {
  EXPECT_THAT(placed("3 March 1952\n\nRain.\n\n9 March 1952\n\nThe doctor ‸came."),
              StartsWith("1952-03-09 "));
}

TEST(Placing, GivesAnUndatedStorysWeekday) {
  EXPECT_THAT(placed("Nora arrived on a Monday. Three days later a letter came. She ‸burned it."),
              StartsWith("XXXX-WXX-4 "));
}

// "name born died", for each person who has either.
std::vector<std::string> lives(std::string_view text) {
  const auto analysis = analyzed(text);
  const auto words = [](const std::optional<Placement>& date) {
    return date && date->value ? to_timex(*date->value) : "?";
  };
  std::vector<std::string> found;
  for (EntityId id = 0; id < analysis->entities.all().size(); ++id) {
    const std::string dates =
        words(place_birth(*analysis, id)) + " " + words(place_death(*analysis, id));
    if (dates != "? ?") found.push_back(analysis->entities.all()[id].name + " " + dates);
  }
  return found;
}

TEST(Lives, LeaveOutABirthThatIsOnlyBeforeSomething) {
  EXPECT_THAT(lives("Ada Quill died in 1990."), ElementsAre("Ada Quill ? 1990"));
}

TEST(Lives, OfARecordBelongToThePersonNamedAboveIt) {
  EXPECT_THAT(lives("Name: Ada Quill\n\nBorn: 3 May 1920\n\nFather: John Quill\n\n"
                    "Died: 9 June 2010\n\nTom Reed\n\nBorn: 1 May 1900\n\nBorn: 2 May 1905"),
              ElementsAre("Ada Quill 1920-05-03 2010-06-09", "Tom Reed 1900-05-01 ?"));
}

TEST(Lives, OfARecordAtTheTopBelongToTheSubjectOfTheText) {
  EXPECT_THAT(lives("Born: 3 May 1920\n\nAda Quill was a potter. She taught Tom Reed."),
              ElementsAre("Ada Quill 1920-05-03 ?"));
}

std::string hover_text(std::string_view marked, Coverage coverage = Coverage::kWhole) {
  const Fixture fixture(marked);
  const Hover hover =
      hover_at(*analyzed(fixture.text), *fixture.cursor, coverage).value_or(Hover{});
  std::string text;
  for (const Paragraph& paragraph : hover.paragraphs) {
    for (const Run& run : paragraph) text += run.text;
    text += '\n';
  }
  return text;
}

TEST(PersonHover, GivesTheDatesAndTheAgeAtThatPoint) {
  EXPECT_THAT(
      hover_text("Ada Quill was born on 3 May 1850. ‸Quill moved in 1889. She died in 1921."),
      StartsWith("Ada Quill, born on 3 May 1850, died in 1921\n"
                 "38 or 39 years old here, in 1889.\n"));
}

TEST(PersonHover, PrefersTheAgeThatTheClauseStates) {
  EXPECT_THAT(hover_text("Ada was born in 1850. At the age of 30 ‸she sailed to Lima."),
              HasSubstr("\n30 years old here, in 1880 or 1881.\n"));
}

TEST(PersonHover, GivesNoAgeAtBirthOrAfterDeath) {
  EXPECT_EQ(hover_text("‸Ada Quill was born in 1850."), "Ada Quill, born in 1850\n");
  EXPECT_THAT(hover_text("Ada Quill was born in 1850 and died in 1921. ‸She was honoured in 1950."),
              Not(HasSubstr("old here")));
}

TEST(PersonHover, MarksAGuessedDateAndAGuessedJoin) {
  EXPECT_THAT(hover_text("Ada Quill was born in 1850. She moved in 1889. ‸Quill opened a school."),
              HasSubstr("old here, in 1889 (a guess)."));
  EXPECT_THAT(hover_text("Ada Quill met Mary Reed and Jane Holt. ‸She smiled."),
              HasSubstr("Who “She” refers to is a guess ("));
}

TEST(PersonHover, CoversAThingOnlyIfItHasAFounding) {
  EXPECT_EQ(hover_text("The ‸mill was founded in 1850."), "The mill, founded in 1850\n");
  EXPECT_EQ(hover_text("The mill shut in 1974. The ‸mill is empty."), "");
}

TEST(PersonHover, IsSilentInAnExcerpt) {
  EXPECT_EQ(hover_text("‸Ada Quill was born in 1850.", Coverage::kExcerpt), "");
}

TEST(EventHover, GivesThePlacedDateWhereItIsBetter) {
  EXPECT_THAT(hover_text("Ada was born in 1850. At the age of 30 she ‸sailed to Lima."),
              testing::AllOf(StartsWith("In 1880 or 1881\n"), EndsWith("the text gives.\n")));
}

TEST(PersonNavigation, LeadsToTheIntroductionAndToEachMention) {
  const Fixture fixture("«Ada Quill» met Tom Reed. Reed liked «her». «‸Quill» left.");
  const auto analysis = analyzed(fixture.text);
  EXPECT_EQ(definition_at(*analysis, *fixture.cursor).value().definition, fixture.ranges[0]);
  EXPECT_THAT(references_at(*analysis, *fixture.cursor).value().uses,
              ElementsAre(fixture.ranges[1], fixture.ranges[2]));
}

TEST(Timeline, OrdersAnEventByItsPlacedDate) {
  const auto analysis =
      analyzed("Ada was born in 1850. She died in 1921. At the age of 30 she sailed to Lima.");
  std::vector<std::string_view> verbs;
  Timeline timeline;
  for (const EventRow& entry : rows_in_order(*analysis, timeline))
    verbs.push_back(analysis->text(analysis->events[entry.event].range));
  EXPECT_THAT(verbs, ElementsAre("born", "sailed", "died"));
}

}  // namespace
}  // namespace thence::ide
