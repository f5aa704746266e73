#include "entities/event_links.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "support/fixture.h"

namespace thence {
namespace {

using Kind = EventLink::Kind;

EventLinks links_of(const Analysis& analysis) {
  EventLinks links;
  links.update(analysis.passage, analysis.facts_of(), analysis.entities,
               Splice::of(0, 0, analysis.sentences.size()));
  return links;
}

// The link from the first marked word to the second.
std::optional<EventLink> link_in(std::string_view marked, Kind kind) {
  const Fixture fixture(marked);
  const auto analysis = analyzed(fixture.text);
  const auto is_at = [&](PlacedOccurrence at, Range range) {
    const TokenId word = analysis->facts(at.sentence).occurrences[at.id].word;
    return range.contains(analysis->sentences[at.sentence].range(word));
  };
  const EventLinks links = links_of(*analysis);
  for (const EventLink& link : links.all()) {
    if (link.kind == kind && is_at(link.first, fixture.ranges.at(0)) &&
        is_at(link.second, fixture.ranges.at(1)))
      return link;
  }
  return std::nullopt;
}

// Whether the link is likely enough to question the writer.
bool is_likely(std::string_view marked, Kind kind = Kind::kSame) {
  const auto link = link_in(marked, kind);
  return link && link->probability >= 0.5F;
}

TEST(EventLinks, JoinsADefinedTermFirmly) {
  for (const std::string_view text :
       {"\"«Handover Date»\" means 9 May 2026. The keys are due on the «Handover Date».",
        "The lease starts on 9 May 2026 (the \"«Start Date»\"). Rent is due from the "
        "«Start Date»."}) {
    const auto link = link_in(text, Kind::kSame);
    ASSERT_TRUE(link) << text;
    EXPECT_EQ(link->basis, Basis::kDerived) << text;
  }
}

TEST(EventLinks, DatesATermByTheTimeBeforeItsBracket) {
  EXPECT_TRUE(
      is_likely("The lease is «signed» on 9 May 2026 (the \"«Start Date»\"). Rent is due from the "
                "Start Date."));
}

TEST(EventLinks, JoinsANounToTheVerbThatToldIt) {
  EXPECT_TRUE(
      is_likely("The canal «opened» in 1794. Tolls have been charged since its «opening»."));
  EXPECT_TRUE(is_likely("Ida Marsh «retired» in 1961. She painted after her «retirement»."));
}

TEST(EventLinks, ReachesADateThroughTheVerbThatBringsANoun) {
  EXPECT_TRUE(is_likely("The barn caught «fire» in 1907. That «fire» ruined the farm."));
  EXPECT_TRUE(is_likely("The barn «caught» «fire» in 1907. That fire ruined the farm."));
}

TEST(EventLinks, JoinsAPresupposedClause) {
  EXPECT_TRUE(is_likely("The mine «closed» in 1984. After the mine «closed», the town shrank."));
  EXPECT_FALSE(is_likely("The mine «closed» in 1984. After the school «closed», the town shrank."));
}

TEST(EventLinks, LooksAheadForADate) {
  EXPECT_TRUE(is_likely("Ida Marsh painted until her «retirement». She «retired» in 1961."));
}

TEST(EventLinks, JoinsATitleWithItsYear) {
  EXPECT_TRUE(
      is_likely("Her films include «Winter Harbour» (1962). «Winter Harbour» (1964) won a prize."));
}

TEST(EventLinks, JoinsWhatIsScheduledTwice) {
  EXPECT_TRUE(is_likely("The «exam» is on 4 June 2027.\n\nNote: the «exam» is on 11 June 2027."));
  EXPECT_FALSE(
      is_likely("The oral «exam» is on 4 June 2027.\n\nThe written «exam» is on 11 June 2027."));
}

TEST(EventLinks, KeepsTwoEventsOfOneKindApart) {
  EXPECT_FALSE(is_likely("The first «strike» began in 1921. The second «strike» was shorter."));
  EXPECT_FALSE(is_likely("A «flood» came in 1921. Another «flood» ruined the hay."));
  EXPECT_FALSE(is_likely("He won the «election» of 1950. He lost the «election» of 1955."));
  EXPECT_FALSE(
      is_likely("The east wing came first. The «opening» took place on 2 May 1904. A west "
                "wing was added later. The «opening» took place on 8 July 1911."));
}

TEST(EventLinks, DoubtsAMentionThatFitsTwoEvents) {
  EXPECT_FALSE(is_likely(
      "A flood came in 1921. A «flood» came in 1947. The bridge was built after the «flood»."));
}

}  // namespace
}  // namespace thence
