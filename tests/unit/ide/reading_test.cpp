// Hovers, navigation, hints and the timeline.
#include <gmock/gmock.h>

#include "checks/check.h"
#include "ide/annotations.h"
#include "ide/hover.h"
#include "ide/navigation.h"
#include "support/fixture.h"
#include "then/antecedent_choice.h"
#include "timeline_rows.h"

namespace thence::ide {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kFriday = "2024-03-15";

std::string words_of(const std::optional<Hover>& hover) {
  std::string text;
  for (const Paragraph& paragraph : hover.value_or(Hover{}).paragraphs) {
    for (const Run& run : paragraph) text += run.text;
    text += '\n';
  }
  return text;
}

std::string hover(std::string_view marked, std::string_view date = {}) {
  const Fixture fixture(marked);
  return words_of(hover_at(*analyzed(fixture.text, date), *fixture.cursor));
}

TEST(Hover, OnARowsTimeAddsWhatItsHeadingOrPathLends) {
  const auto in_file = [](const std::string& name, std::string_view marked) {
    const Fixture fixture(marked);
    const auto analysis = analyze(fixture.text, {.format = Format::kMarkdown, .file_name = name});
    return words_of(hover_at(*analysis, *fixture.cursor));
  };
  EXPECT_EQ(in_file("trip/2027/plan.md", "- ‸7 March: Porto\n"),
            "Sunday 7 March 2027\nA date: 2027-03-07\nIts year comes from the file’s path.\n");
  EXPECT_THAT(in_file("a.md", "## 2 May 2024 (UTC)\n\n- Founded in 1990\n- ‸14:02 Deploy\n"),
              AllOf(HasSubstr("2024-05-02T14:02Z"), HasSubstr("“2 May 2024” in the heading")));
}

TEST(Hover, OnThenGivesItsTimeThenItsClassAndAnchor) {
  EXPECT_THAT(hover("The mill shut in 1974. It has stood empty since ‸then.", kFriday),
              StartsWith("1974, from “in 1974” one sentence back\n"
                         "50 years before the document’s date.\n"
                         "This “then” is anaphoric: it means “at that time”.\n"
                         "“stood” is anchored after 1974"));
}

TEST(Hover, OnASequentialThenNamesTheEventThatItFollows) {
  EXPECT_THAT(hover("She locked the door. ‸Then she walked home."),
              StartsWith("Afterwards: after “She locked the door” one sentence back\n"));
}

TEST(Hover, OnASequentialThenFollowsTheTellingAcrossDialogue) {
  EXPECT_THAT(hover("She stood up. \"I hate this house. Sell it.\" ‸Then she walked home."),
              StartsWith("Afterwards: after “She stood up”"));
}

TEST(Hover, OnASequentialThenNeedsNoVerb) {
  EXPECT_THAT(hover("The door slammed. ‸Then silence."),
              StartsWith("Afterwards: after “The door slammed” one sentence back\n"));
  EXPECT_THAT(hover("They went to Paris, ‸then to Rome."),
              AllOf(StartsWith("Afterwards: after “"), HasSubstr("to Paris” in this sentence\n")));
}

TEST(Hover, OnACousinGivesItsTimeAndSide) {
  EXPECT_THAT(hover("The mill shut in 1974. It has ‸since been sold."),
              StartsWith("After 1974, from “in 1974” one sentence back\n"));
}

TEST(Hover, DatesAnEventAntecedentByTheChronology) {
  const Fixture fixture("Ada was born in 1850. At the age of 30 she «sailed». She was poor ‸then.");
  const auto analysis = std::const_pointer_cast<Analysis>(analyzed(fixture.text));
  const Event& sailed = *std::ranges::find(analysis->events, fixture.ranges[0], &Event::range);
  analysis->thens.at(0).antecedent = {AntecedentKind::kEvent, sailed.range, {}, sailed.place};
  EXPECT_THAT(words_of(hover_at(*analysis, *fixture.cursor)),
              StartsWith("1880 or 1881, the time of “"));
}

TEST(Hover, KeepsTheTimeOfWritingOutOfAStory) {
  for (const char* story : {"She locked the door. ‸Then she walked home.", "She ‸locked the door.",
                            "\"I ‸want to go,\" she said."}) {
    EXPECT_THAT(hover(story), AllOf(Not(IsEmpty()), Not(HasSubstr("time of writing"))));
  }
}

TEST(Hover, OffersTwoReadingsWhereAHintWouldBeAGuess) {
  const Fixture fixture("It opened in 1850 and shut in 1974. It has stood empty since ‸then.");
  const auto analysis = std::const_pointer_cast<Analysis>(analyzed(fixture.text));
  Then& then = analysis->thens.at(0);
  then.rival = time_antecedent(analysis->passage, 0);
  then.rival->probability = 0.25F;
  then.antecedent->probability = 0.8F;
  EXPECT_EQ(hints_in(*analysis, {0, 1000}).size(), 1U);
  then.antecedent->probability = 0.75F;
  EXPECT_THAT(hints_in(*analysis, {0, 1000}), IsEmpty());
  EXPECT_THAT(words_of(hover_at(*analysis, *fixture.cursor)),
              HasSubstr("(75%). It may instead point to “in 1850” one sentence back, at 25%."));
}

TEST(Hover, GivesBothReadingsOfADoubtfulThen) {
  const Fixture fixture("She locked the door. ‸Then she walked home.");
  const auto analysis = std::const_pointer_cast<Analysis>(analyzed(fixture.text));
  analysis->thens.at(0).shares = {0.125F, 0.5F, 0.375F};
  EXPECT_THAT(words_of(hover_at(*analysis, *fixture.cursor)),
              HasSubstr("A guess (50%). It may instead be “in that case” (inferential), at 37%."));
}

TEST(Hover, OnATimeSpellsOutItsWeekdayAndDistance) {
  EXPECT_THAT(hover("It opened ‸three days ago.", kFriday),
              StartsWith("Tuesday 12 March 2024, three days before the document’s date\n"
                         "A date: 2024-03-12\n"
                         "Counted from the document’s date, Friday 15 March 2024."));
}

TEST(Hover, SaysWhenTheDocumentLacksADate) {
  EXPECT_THAT(hover("It opened yesterday‸."), HasSubstr("The document has no date"));
}

TEST(Hover, OnAVerbGivesItsAnchorAndReferenceTime) {
  EXPECT_THAT(hover("The mill opened in 1850. It ‸shut in 1974."),
              AllOf(StartsWith("In 1974\n“shut” is anchored at 1974.\n"),
                    HasSubstr("It starts after “opened”, to judge by their dates.")));
}

TEST(Hover, IsSilentOnOtherWords) { EXPECT_EQ(hover("The m‸ill shut in 1974."), ""); }

void check_definition(std::string_view marked) {
  const Fixture fixture(marked);
  const auto found = definition_at(*analyzed(fixture.text), *fixture.cursor);
  ASSERT_TRUE(found) << marked;
  EXPECT_EQ(found->definition, fixture.ranges.at(0)) << marked;
}

TEST(Definition, LeadsToWhatAWordDependsOn) {
  check_definition("The mill shut in «1974». It has stood empty since ‸then.");
  check_definition("The mill shut in «1974». The school closed ‸that year.");
  check_definition("She sailed on «5 March 1990». She landed ‸two days later.");
  check_definition("The mill shut in «1974». ‸At the time it had forty workers.");
  check_definition("She «locked» the door. ‸Then she walked home.");
}

TEST(References, LeadFromADateToAllThatDependsOnIt) {
  const Fixture fixture("It shut in ‸1974. It has stood empty since «then». It opened in 1850.");
  EXPECT_EQ(references_at(*analyzed(fixture.text), *fixture.cursor).value().uses, fixture.ranges);
}

std::vector<std::string> hints(std::string_view text, std::string_view date = {}) {
  std::vector<std::string> labels;
  for (const Hint& hint : hints_in(*analyzed(text, date), {0, 1000})) labels.push_back(hint.label);
  return labels;
}

TEST(Hints, AddOnlyWhatTheWordsLeaveOut) {
  EXPECT_THAT(hints("It opened yesterday. It was built in 1974.", kFriday),
              ElementsAre("14 March 2024"));
  EXPECT_THAT(hints("It opened on 5 March.", kFriday), ElementsAre(StartsWith("2024")));
  EXPECT_THAT(hints("It opened yesterday and ran for two hours."), IsEmpty());
}

TEST(Hints, GiveAnUndatedStorysDayWhereItChanges) {
  EXPECT_THAT(hints("Nora came on a Monday. Three days later it rained. That night she left."),
              ElementsAre("day 1", "day 4, Thursday"));
}

TEST(Hints, FollowCousinsToo) {
  EXPECT_THAT(hints("The mill shut in 1974. At the time it had forty workers."),
              ElementsAre("1974"));
}

TEST(Hints, AreWrittenLikeTheDocumentsDates) {
  EXPECT_THAT(hints("It was built on May 2, 2020. It opened yesterday.", kFriday),
              ElementsAre("March 14, 2024"));
}

std::vector<std::string> order_of(std::string_view text, std::string_view date = {}) {
  const auto analysis = analyzed(text, date);
  std::vector<std::string> verbs;
  Timeline timeline;
  for (const EventRow& entry : rows_in_order(*analysis, timeline)) {
    verbs.emplace_back(analysis->text(analysis->events[entry.event].range));
  }
  return verbs;
}

TEST(Timeline, PutsAFlashbackFirst) {
  EXPECT_THAT(order_of("It shut in 1974. It opened in 1850. It will reopen in 2030.", kFriday),
              ElementsAre("opened", "shut", "reopen"));
}

TEST(Timeline, KeepsAnUndatedEventBetweenItsNeighbours) {
  EXPECT_THAT(order_of("It opened in 1850. Then it grew. It shut in 1974.", kFriday),
              ElementsAre("opened", "grew", "shut"));
}

TEST(Timeline, SetsAnEventBesideTheDateThatBoundsIt) {
  EXPECT_THAT(order_of("It shut in 1974. It has stood here since 1850. It burnt in 1901."),
              ElementsAre("stood", "burnt", "shut"));
}

TEST(Timeline, FollowsAConnectiveWhereThereIsNoDate) {
  EXPECT_THAT(order_of("She left after he arrived."), ElementsAre("arrived", "left"));
}

}  // namespace
}  // namespace thence::ide
