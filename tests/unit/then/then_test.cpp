#include <gtest/gtest.h>

#include "support/fixture.h"
#include "then/paper_features.h"

namespace thence {
namespace {

void check_class(std::string_view text, ThenClass wanted, Method method = Method::kDefault) {
  const auto analysis = analyzed(text, {}, method);
  ASSERT_EQ(analysis->thens.size(), 1U) << text;
  EXPECT_EQ(name(analysis->thens[0].then_class), name(wanted)) << text;
}

// The marked range is the antecedent. With none marked, there is none.
void check_antecedent(std::string_view marked, AntecedentKind kind, std::string_view value = {},
                      Method method = Method::kDefault) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text, "2024-03-15", method);
  ASSERT_TRUE(analysis->thens.at(0).antecedent) << marked;
  const Antecedent& found = *analysis->thens[0].antecedent;
  EXPECT_EQ(name(found.kind), name(kind)) << marked;
  EXPECT_EQ(found.range, fixture.ranges.empty() ? Range() : fixture.ranges[0])
      << marked << ": " << analysis->text(found.range);
  EXPECT_EQ(found.value, value) << marked;
}

std::uint32_t feature(std::string_view text, PaperFeature which) {
  const auto analysis = analyzed(text);
  const Place then = analysis->thens.at(0).place;
  return paper_features(analysis->parse(then.sentence),
                        then.token)[static_cast<std::size_t>(which)];
}

TEST(Class, TheCommonOnesByEitherMethod) {
  for (const Method method : {Method::kDefault, Method::kPapers}) {
    check_class("The mill has stood empty since then.", ThenClass::kAnaphoric, method);
    check_class("She locked the door and then walked home.", ThenClass::kSequential, method);
    check_class("If the seal is broken, then we cannot take it back.", ThenClass::kInferential,
                method);
  }
}

TEST(Class, TheRareOnes) {
  check_class("He wrote to the then mayor.", ThenClass::kAnaphoric);
  check_class("The roof leaks. Then there is the problem of the drains.", ThenClass::kEnumerative);
  check_class("It may be cheap. Then again, it may not.", ThenClass::kAntithetic);
  check_class("It weighs more then ten tons.", ThenClass::kError);
  check_class("We meet every now and then.", ThenClass::kIdiomatic);
}

TEST(Antecedent, IsTheDateRatherThanItsEvent) {
  check_antecedent("The mill shut in «1974». It has stood empty since then.", AntecedentKind::kTime,
                   "1974");
}

TEST(Antecedent, IsNotADurationOrNow) {
  check_antecedent(
      "She joined in «May 2019» for three years and is now a director. Sales have doubled since "
      "then.",
      AntecedentKind::kTime, "2019-05");
}

TEST(Antecedent, MayBeAClauseOrAnEvent) {
  check_antecedent("When the smoke «cleared», only then did we see the damage.",
                   AntecedentKind::kClause);
  check_antecedent("The old bridge «collapsed». Nobody has crossed the river since then.",
                   AntecedentKind::kEvent);
}

TEST(Antecedent, IsNoneWhereNothingPrecedes) {
  check_antecedent("Since then, the pool has been closed.", AntecedentKind::kNone);
}

TEST(PapersResolver, LooksBeforeThenBackOneSentenceThenAheadThenFarther) {
  const auto check = [](std::string_view marked, std::string_view value) {
    check_antecedent(marked, AntecedentKind::kTime, value, Method::kPapers);
  };
  check("It opened in 1950. It shut in «1974» and has been empty since then, even in 1990.",
        "1974");
  check("It shut in 1974 after «ten years». It has been empty since then, even in 1990.", "P10Y");
  check("It shut in 1974. Rats came. It has been empty since then, even in «1990».", "1990");
  check("It shut in «1974». Rats came. It has been empty since then.", "1974");
  check_antecedent("It shut. It has been empty since then.", AntecedentKind::kNone, {},
                   Method::kPapers);
}

TEST(PaperFeatures, PlaceThenAgainstSubjectAndPredicate) {
  const auto position = [](std::string_view text) {
    return static_cast<ThenPosition>(feature(text, PaperFeature::kPosition));
  };
  EXPECT_EQ(position("Then she left."), ThenPosition::kBeforeBoth);
  EXPECT_EQ(position("She then left."), ThenPosition::kAfterSubject);
  EXPECT_EQ(position("It will then be sold."), ThenPosition::kBetweenAuxiliaries);
  EXPECT_EQ(position("She will then leave."), ThenPosition::kBeforeMainVerb);
  EXPECT_EQ(position("She lived in Rome then."), ThenPosition::kAfterBoth);
}

TEST(PaperFeatures, NoticeTheirCues) {
  using enum PaperFeature;
  const std::pair<PaperFeature, std::string_view> cases[] = {
      {kPossiblyInsideNp, "She met the then president."},
      {kPrecededByAnaphoricInd, "Much may change between now and then."},
      {kPrecededByAdverbs, "Only then did she leave."},
      {kPresenceIfThen, "If it rains, then we stay."},
      {kPresenceFirst, "First wash it, then dry it."},
      {kPresenceTemporalSub, "When it stops, then we leave."},
      {kPresenceBecause, "Stay, because then we can talk."},
      {kPrecededCc, "She rose and then left."},
      {kTypeSentence, "Where is she, then?"},
  };
  for (const auto& [which, text] : cases) {
    EXPECT_NE(feature(text, which), 0U) << text;
    EXPECT_EQ(feature("She then left.", which), 0U) << text;
  }
}

}  // namespace
}  // namespace thence
