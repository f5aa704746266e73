// Each test reads a sentence's facts back as "kind from > to", in the sentence's own words.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "facts/measure.h"
#include "support/fixture.h"

namespace thence {
namespace {

using testing::Contains;
using testing::Not;
using testing::StartsWith;

std::string words_of(const Analysis& analysis, Point point) {
  const Parse& parse = analysis.parse(0);
  const auto verb = [&] { return parse.written(analysis.facts(0).occurrences[point.index].word); };
  switch (point.kind) {
    case Point::Kind::kStart:
      return std::string(verb());
    case Point::Kind::kEnd:
      return fmt::format("end of {}", verb());
    case Point::Kind::kTime:
      return std::string(analysis.prose_of(analysis.times[point.index]));
    case Point::Kind::kBirth:
      return fmt::format("birth of {}", parse.written(point.index));
    case Point::Kind::kDeath:
      return fmt::format("death of {}", parse.written(point.index));
    default:
      return point.kind == Point::Kind::kNow ? "now" : "story";
  }
}

std::vector<std::string> facts_of(std::string_view sentence) {
  constexpr std::array kKinds{"time",  "date", "milestone", "join", "same", "life",
                              "order", "span", "length",    "step", "age",  "tense"};
  const auto analysis = analyzed(sentence);
  std::vector<std::string> facts;
  for (const Fact& fact : analysis->facts(0).facts) {
    facts.push_back(fmt::format("{} {} > {}", kKinds[static_cast<int>(fact.kind)],
                                words_of(*analysis, fact.from), words_of(*analysis, fact.to)));
  }
  return facts;
}

void check(std::string_view sentence, const std::string& fact) {
  EXPECT_THAT(facts_of(sentence), Contains(fact)) << sentence;
}

Modality modality_of_last_verb(std::string_view sentence) {
  const auto analysis = analyzed(sentence);
  const SentenceFacts& facts = analysis->facts(0);
  return facts
      .occurrences[facts.occurrence_at(analysis->parse(0).clauses.back().predicate).value_or(0)]
      .modality;
}

TEST(Dates, GoToTheVerbOrTheNounThatTheyAreSaidOf) {
  check("The mill closed in 1980, after the fire of 1985.", "date 1980 > closed");
  check("The mill closed in 1980, after the fire of 1985.", "date 1985 > fire");
  check("She taught there from 1950 to 1960.", "date 1960 > end of taught");
  check("The strike ended on 10 May.", "date ended > end of strike");
}

TEST(Dates, OfAComparisonDoNotDateTheVerb) {
  EXPECT_THAT(facts_of("Sales rose this year from a low in 1985."),
              Not(Contains("date 1985 > rose")));
  EXPECT_THAT(facts_of("She met Tom Reed (1889–1962) at a dance."),
              Not(Contains("date 1889 > met")));
}

TEST(Lives, AreReadInAnyWording) {
  check("Ida Marsh (1901–1988) was a potter.", "milestone 1988 > death of Ida");
  check("Born in 1921, Hart joined the navy.", "milestone Born > birth of Hart");
  check("She passed away in 1990.", "milestone passed > death of She");
  check("After his death the house was sold.", "milestone death > death of his");
  check("Owen founded the firm in 1872.", "milestone founded > birth of firm");
}

TEST(Ages, HoldAtWhatTheyAreSaidOf) {
  check("At the age of 30 she sailed for Canada.", "age birth of she > sailed");
  check("She was 52 when she retired.", "age birth of She > retired");
  check("Ito, 41, said that he would appeal.", "age birth of Ito > now");
  check("He died a week after his 28th birthday.", "age birth of his > birthday");
  check("Will was three years younger than Tom.", "age birth of Tom > birth of Will");
}

TEST(Ages, AreNotHoursOrCounts) {
  for (const std::string_view sentence :
       {"The train left at nine.", "The score was 45.", "He died at 4 a.m."})
    EXPECT_THAT(facts_of(sentence), Not(Contains(StartsWith("age")))) << sentence;
}

TEST(Steps, CountFromTheStoryAnEventOrNow) {
  check("Five years later it shut.", "step story > Five years later");
  check("It reopened two years after the fire.", "step fire > reopened");
  check("We met ten years ago.", "step now > ten years ago");
}

TEST(Modality, IsThatOfTheClauseAlone) {
  EXPECT_EQ(modality_of_last_verb("He said that the mill had closed."), Modality::kReported);
  EXPECT_EQ(modality_of_last_verb("They planned to close the mill."), Modality::kPlanned);
  EXPECT_EQ(modality_of_last_verb("The mill might close."), Modality::kSupposed);
  EXPECT_EQ(modality_of_last_verb("The mill did not close."), Modality::kDenied);
  EXPECT_EQ(modality_of_last_verb("He did not visit the mill, which closed in May."),
            Modality::kAsserted);
}

TEST(Measure, WidensForHedgesAndInclusiveCounts) {
  const auto extent_of = [](std::string_view text) {
    return loose_extent(analyzed(text)->times.at(0).meaning());
  };
  EXPECT_EQ(extent_of("It lasted five days."), (Extent{Unit::kDay, 4, 5}));
  EXPECT_EQ(extent_of("It lasted about eight days."), (Extent{Unit::kDay, 5, 10}));
  EXPECT_EQ(extent_of("It shut the following year."), (Extent{Unit::kYear, 1, 1}));
}

}  // namespace
}  // namespace thence
