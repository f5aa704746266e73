#include "entities/event_links.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "entities/events/event_groups.h"
#include "support/fixture.h"

namespace thence {
namespace {

using Kind = EventLink::Kind;

EventLinks links_of(const Analysis& analysis) {
  EventLinks links;
  links.update(analysis.passage, analysis.facts_of(), analysis.entities,
               Splice::of(0, 0, analysis.sentences.size()), {});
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

TEST(EventLinks, FindsADefinitionPastManyUses) {
  std::string text = "\"«Handover Date»\" means 9 May 2026. ";
  for (int n = 0; n < 20; ++n) text += "Nothing is owed before the Handover Date. ";
  EXPECT_TRUE(is_likely(text + "The keys are due on the «Handover Date»."));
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

TEST(EventLinks, JoinsWhatHappensOnADefinedDate) {
  EXPECT_TRUE(is_likely(
      "\"Handover Date\" means 9 May 2026. The seller shall «leave» on the «Handover Date»."));
}

TEST(EventLinks, JoinsOneDeedThatIsToldTwice) {
  EXPECT_TRUE(is_likely(
      "Ida Marsh «moved» the Harwick archive to Lerwick in 1957. She was a keen sailor.\n\n"
      "In 1959 Marsh «moved» the Harwick archive to Lerwick."));
  EXPECT_FALSE(is_likely(
      "Ida Marsh «moved» the Harwick archive to Lerwick in 1957. She was a keen sailor.\n\n"
      "In 1959 Marsh «moved» her family to Truro."));
}

TEST(EventLinks, KeepsAnEventApartFromTheOneThatItCountsFrom) {
  EXPECT_FALSE(
      is_likely("This Licence is made on 1 May 2025 (the \"«Effective Date»\"). It «expires» three "
                "years after the Effective Date, on 1 May 2028."));
}

TEST(EventLinks, LeavesWhatIsNamedByItsYear) {
  EXPECT_FALSE(
      is_likely("The 1991 «census» counted the crofters of Harwick. The 2001 «census» counted the "
                "crofters of Harwick."));
}

TEST(EventLinks, LeadsAYearToOnlyOneOfItsMonths) {
  const auto analysis = analyzed(
      "Marsh sailed the Petrel to Lerwick in May 1957.\n\nMarsh sailed the Petrel to Lerwick in "
      "1957.\n\nMarsh sailed the Petrel to Lerwick in August 1957.");
  const EventLinks links = links_of(*analysis);
  EXPECT_EQ(std::ranges::count_if(links.all(),
                                  [](const EventLink& link) {
                                    return link.first.sentence == 1 || link.second.sentence == 1;
                                  }),
            1);
}

TEST(EventLinks, PutsAMarriageBeforeTheDivorceFromTheSamePerson) {
  EXPECT_TRUE(is_likely("Ida Marsh «married» Tom Reed in 1950.\n\nMarsh «divorced» Reed in 1940.",
                        Kind::kBefore));
  EXPECT_FALSE(
      is_likely("Ida Marsh «married» Tom Reed in 1950.\n\nMarsh «divorced» Abel Crouch in 1940.",
                Kind::kBefore));
}

TEST(EventLinks, OrdersByOrdinals) {
  EXPECT_TRUE(is_likely(
      "The second volume «appeared» in 1911. The third volume «appeared» in 1901.", Kind::kBefore));
}

TEST(EventLinks, FollowsEditsAsAFreshStartWould) {
  std::string text =
      "Ida Marsh moved the archive to Lerwick in 1957. The barn caught fire in 1907.\n\n";
  for (int year = 1910; year < 1950; ++year)
    text +=
        "The guild met at Harwick in " + std::to_string(year) + ". After the fire, it rained.\n\n";
  text += "In 1959 Marsh moved the archive to Lerwick.";
  Document document(text, {});
  const auto listed = [](const EventLinks& links) {
    std::vector<std::tuple<Kind, PlacedOccurrence, PlacedOccurrence, float>> all;
    for (const EventLink& link : links.all())
      all.emplace_back(link.kind, link.first, link.second, link.probability);
    return all;
  };
  ASSERT_TRUE(document.update());
  for (const auto& [old, fresh] : {std::pair("1957", "1959"),
                                   {"caught fire", "was sold"},
                                   {"in 1930.", "in 1930. A fire broke out in 1931."},
                                   {"Ida Marsh moved", "Tom Reed took"}}) {
    const auto before = listed(document.analysis()->chronology.event_links());
    const auto at = static_cast<std::uint32_t>(document.analysis()->source.find(old));
    document.edit({at, at + static_cast<std::uint32_t>(std::string_view(old).size())}, fresh);
    ASSERT_TRUE(document.update());
    const auto after = listed(document.analysis()->chronology.event_links());
    EXPECT_NE(after, before) << fresh;
    EXPECT_EQ(after, listed(links_of(*document.analysis()))) << fresh;
  }
}

TEST(EventLinks, GroupsTheMentionsOfOneEvent) {
  const auto analysis = analyzed(
      "A strike began in 1921. The strike ruined the town. After the strike, the mill closed.");
  const auto groups = group_events(links_of(*analysis));
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].size(), 3);
  EXPECT_EQ(groups[0].front().basis, Basis::kStated);
  EXPECT_EQ(groups[0].back().basis, Basis::kGuessed);
}

}  // namespace
}  // namespace thence
