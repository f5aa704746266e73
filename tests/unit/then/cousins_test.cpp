#include <gtest/gtest.h>

#include "support/fixture.h"

namespace thence {
namespace {

// The marked range is the only cousin. With none marked, there is none.
void check_cousin(std::string_view marked, Side side = Side::kAt) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text);
  ASSERT_EQ(analysis->cousins.size(), fixture.ranges.size()) << marked;
  if (fixture.ranges.empty()) return;
  EXPECT_EQ(analysis->cousins[0].range, fixture.ranges[0]) << marked;
  EXPECT_EQ(name(analysis->cousins[0].side), name(side)) << marked;
}

TEST(Cousins, ArePhrasesThatPoint) {
  check_cousin("She was a nurse «at the time».");
  check_cousin("«In those days» the mill ran all night.");
  check_cousin("«At about the same time», the school shut.");
  check_cousin("«By that point» the money was gone.", Side::kBefore);
  check_cousin("He lost in 1990, «after which time» he never stood.", Side::kAfter);
  check_cousin("«After that», nobody came.", Side::kAfter);
}

TEST(Cousins, AreAdverbs) {
  check_cousin("«In the meantime» they lived in a barn.");
  check_cousin("They ate «afterwards».", Side::kAfter);
  check_cousin("It has been shut «ever since».", Side::kAfter);
  check_cousin("The mill has «since» been sold.", Side::kAfter);
  check_cousin("Nobody has seen her «since».", Side::kAfter);
}

TEST(Cousins, DoNotNameTheirOwnTime) {
  check_cousin("She was away at the time of the fire.");
  check_cousin("Sales were higher in the same period last year.");
  check_cousin("It has been shut ever since the flood.");
  check_cousin("He left after that meeting.");
}

TEST(Cousins, AreNotTheSinceOfReasons) {
  check_cousin("It matters since, as we have seen, nobody came.");
  check_cousin("The mill has long since vanished.");
}

TEST(Cousins, HaveAntecedents) {
  const auto analysis = analyzed("The mill shut in 1974. At the time it had forty workers.");
  EXPECT_EQ(analysis->cousins.at(0).antecedent->value, "1974");
}

}  // namespace
}  // namespace thence
