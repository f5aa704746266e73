#include <gtest/gtest.h>

#include <random>

#include "support/fixture.h"
#include "syntax/tree.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

// Each clause as "verb:label", parted by spaces.
template <typename Label>
std::string clauses(std::string_view text, Label label) {
  const auto analysis = analyzed(text);
  const Parse& parse = analysis->parse(0);
  std::string found;
  for (const Clause& clause : parse.clauses) {
    found += (found.empty() ? "" : " ") + std::string(parse.written(clause.verb)) + ":";
    found += label(clause);
  }
  return found;
}

std::string types(std::string_view text) {
  return clauses(text, [](const Clause& c) { return name(c.type); });
}

std::string tenses(std::string_view text) {
  return clauses(text, [](const Clause& c) {
    return std::string(name(c.tense)) + "," + std::string(name(c.aspect));
  });
}

TEST(Clauses, HaveTheFiveTypes) {
  EXPECT_EQ(types("The woman who owned the shop locked the door and went home."),
            "owned:relative locked:main went:gapped");
  EXPECT_EQ(types("When the bell rang, he said that they wanted to leave."),
            "rang:adverbial said:main wanted:complement leave:complement");
  EXPECT_EQ(types("The wind rose and the boat sank."), "rose:main sank:main");
}

TEST(Clauses, AreNamedByTheCopulaWhereThereIsNoOtherVerb) {
  EXPECT_EQ(types("The proposed bridge is too narrow, according to the report."), "is:main");
}

TEST(Clauses, TakeTenseAndAspectFromTheirAuxiliaries) {
  EXPECT_EQ(tenses("She has been waiting for an hour."), "waiting:present,perfect_progressive");
  EXPECT_EQ(tenses("The house had been sold."), "sold:past,perfect");
  EXPECT_EQ(tenses("They won't be coming."), "coming:future,progressive");
  EXPECT_EQ(tenses("He might resign."), "resign:none,none");
  EXPECT_EQ(tenses("The firm will close the plant and sell the land."),
            "close:future,none sell:future,none");
}

TEST(Clauses, LeaveOutWhatIsJoinedToThem) {
  const auto analysis = analyzed("She knew that he had left, but she waited.");
  EXPECT_EQ(analysis->text(analysis->clause_range(analysis->events[1])), "that he had left");
  EXPECT_EQ(analysis->text(analysis->clause_range(analysis->events[0])),
            "She knew that he had left");
}

TEST(Quotations, StayOpenFromOneSentenceToTheNext) {
  const Fixture fixture("She said: \"We left. It «rained» all day.\" Then she «wept».");
  const auto analysis = analyzed(fixture.text);
  const auto quoted = [&](Range range) {
    const Place place = std::ranges::find(analysis->events, range, &Event::range)->place;
    return analysis->sentences[place.sentence].is_quoted(place.token);
  };
  EXPECT_TRUE(quoted(fixture.ranges[0]));
  EXPECT_FALSE(quoted(fixture.ranges[1]));
}

TEST(Verbs, HaveTheirKindsInEveryForm) {
  EXPECT_TRUE(look_up_verb("said").reporting);
  EXPECT_TRUE(look_up_verb("knew").stative);
  EXPECT_TRUE(look_up_verb("built").accomplishment);
  EXPECT_FALSE(look_up_verb("jumped").stative);
  EXPECT_EQ(look_up_verb("building").lemma, look_up_verb("builds").lemma);
}

TEST(Tree, HasOneRootThatEveryWordReaches) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  for (std::size_t size = 1; size < 60; ++size) {
    Matrix scores(size, size);
    for (std::size_t n = 0; n < size * size; ++n)
      scores[n / size][n % size] = static_cast<float>(random() % 100);
    const std::vector<TokenId> heads = best_tree(scores);
    std::set<TokenId> roots;
    for (TokenId id = 0; id < size; ++id) {
      TokenId at = id;
      for (std::size_t step = 0; step < size; ++step) at = heads[at];
      ASSERT_EQ(heads[at], at);
      roots.insert(at);
    }
    EXPECT_EQ(roots.size(), 1U);
  }
}

}  // namespace
}  // namespace thence
