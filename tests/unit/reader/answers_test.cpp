// The order in which questions are answered, and what the analysis does with the answers.
#include "reader/answers.h"

#include <gmock/gmock.h>

#include "checks/checker.h"
#include "support/fixture.h"
#include "support/stand_in_reader.h"

namespace thence {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Question about(std::string text) { return {std::move(text), {Query()}}; }

std::vector<std::uint32_t> order_of_answers(Answers& answers) {
  std::vector<std::uint32_t> sentences;
  while (answers.answer_next()) sentences.push_back(answers.take_answered()->first);
  return sentences;
}

TEST(Answers, ComeFirstForTheScreenThenForFindingsThenForWhatIsNearest) {
  const StandInReader reader;
  Answers answers(reader);
  for (const std::uint32_t sentence : {0, 100, 495, 700, 900})
    EXPECT_FALSE(answers.ask(about(std::to_string(sentence)), sentence, 0));
  answers.set_focus(500);
  answers.mark_finding_blocked(0);
  EXPECT_THAT(order_of_answers(answers), ElementsAre(495, 0, 700, 100, 900));
}

TEST(Answers, AreKeptByTheTextWhereverItMoves) {
  const StandInReader reader;
  Answers answers(reader);
  answers.ask(about("twice"), 1, 0);
  answers.ask(about("twice"), 90, 0);
  EXPECT_TRUE(answers.answer_all(2));
  EXPECT_TRUE(answers.ask(about("twice"), 7, 3));
  EXPECT_EQ(reader.asked, 1);
}

TEST(Answers, AreNotSoughtForWordsThatAnEditHasChanged) {
  const StandInReader reader;
  Answers answers(reader);
  answers.ask(about("deleted"), 2, 0);
  answers.ask(about("as it was"), 5, 0);
  answers.apply_edit({2, 3, 2}, 9);
  answers.ask(about("as it is"), 4, 0);
  EXPECT_THAT(order_of_answers(answers), ElementsAre(4));
  EXPECT_FALSE(answers.find(about("as it was")));
}

// It gives this to the second word of each query that has this head, and nothing to the rest.
StandInReader::Score favouring(const std::string& word, Head head, std::size_t score,
                               float amount) {
  return [=](const Question& question, const Query& query, std::size_t which) {
    const bool is_there = query.second != kWholePassage &&
                          std::string_view(question.text).substr(query.second).starts_with(word);
    return query.head == head && which == score && is_there ? amount : 0;
  };
}

constexpr const char* kMill =
    "The mill opened in 1850 and shut in 1974. It has been empty since then.";
constexpr const char* kSlip = "The wheel is older then the house.";

TEST(Reader, OutweighsTheRankerOnAnAntecedent) {
  const StandInReader reader(favouring("1850", Head::kAntecedent, 0, 30));
  EXPECT_EQ(analyze(kMill)->thens.at(0).antecedent->value, "1974");
  EXPECT_EQ(analyze(kMill, {.reader = &reader})->thens.at(0).antecedent->value, "1850");
}

TEST(Reader, IsNotAskedWhenItIsOffNorByThePapersMethodsNorByChecksThatFindNothing) {
  const StandInReader reader;
  analyze(kMill, {.reader = &reader, .reader_mode = ReaderMode::kOff});
  analyze(kMill, {.method = Method::kPapers, .reader = &reader});
  run_checks(*analyze(kMill, {.detail = Detail::kChecks, .reader = &reader}), {});
  EXPECT_EQ(reader.asked, 0);
}

TEST(Reader, AnchorsClausesOnlyInFull) {
  const StandInReader reader(favouring("1974", Head::kReference, 2, 30));
  const auto anchor_in = [&](ReaderMode mode) {
    return analyze("The mill shut in 1974. The wheel was rotten.",
                   {.reader = &reader, .reader_mode = mode})
        ->events.back()
        .anchor;
  };
  EXPECT_NE(anchor_in(ReaderMode::kAuto), Anchor::kAfter);
  EXPECT_EQ(anchor_in(ReaderMode::kFull), Anchor::kAfter);
}

TEST(Reader, ConfirmsOrDropsASwap) {
  for (const Detail detail : {Detail::kChecks, Detail::kAll}) {
    for (const float odds_of_than : {9.0F, 0.0F}) {
      const StandInReader reader(favouring("", Head::kSwap, 0, odds_of_than));
      EXPECT_EQ(run_checks(*analyze(kSlip, {.detail = detail, .reader = &reader}), {}).size(),
                odds_of_than > 0 ? 1U : 0U);
    }
  }
}

TEST(Reader, IsNeverWaitedForByAnUpdateAndItsFindingIsHeldMeanwhile) {
  const StandInReader reader(favouring("", Head::kSwap, 0, 9));
  Document document(kSlip, {.reader = &reader});
  Checker checker;
  const auto findings = [&] {
    const Revision revision = *document.update();
    return checker.run(*document.analysis(), revision, {});
  };
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_EQ(reader.asked, 0);
  Answers& answers = *document.analysis()->passage.answers;
  EXPECT_TRUE(answers.backlog().blocks_finding);
  answers.answer_all(1);
  EXPECT_EQ(findings().size(), 1U);
  EXPECT_FALSE(answers.backlog().blocks_finding);
}

TEST(Question, HoldsNoTraceOfMarkupOrLineEnds) {
  std::vector<std::string> texts;
  const StandInReader reader([&](const Question& question, const Query& query, std::size_t) {
    if (query.head == Head::kAntecedent && query.second == kWholePassage)
      texts.push_back(question.text);
    return 0.0F;
  });
  analyze("Ann's mill shut in 1974. It has been empty since then.", {.reader = &reader});
  analyze("Ann’s *mill* shut in [1974](a).\r\nIt has been empty since then.",
          {.format = Format::kMarkdown, .reader = &reader});
  ASSERT_EQ(texts.size(), 2U);
  EXPECT_EQ(texts[0], texts[1]);
}

}  // namespace
}  // namespace thence
