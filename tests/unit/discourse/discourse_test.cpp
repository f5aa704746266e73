#include <gtest/gtest.h>

#include <random>

#include "discourse/order_window.h"
#include "support/fixture.h"

namespace thence {
namespace {

// The events of a text's marked words.
struct Marked {
  explicit Marked(std::string_view marked, std::string_view date = {},
                  Method method = Method::kDefault) {
    const Fixture fixture(marked);
    analysis = analyzed(fixture.text, date, method);
    for (const Range range : fixture.ranges) {
      const auto found = std::ranges::find(analysis->events, range, &Event::range);
      ids.push_back(static_cast<EventId>(found - analysis->events.begin()));
    }
  }

  const Event& operator[](std::size_t n) const { return analysis->events.at(ids.at(n)); }
  std::string reference(std::size_t n) const { return analysis->reference((*this)[n]); }
  std::string place(std::size_t n) const {
    return std::string(name((*this)[n].anchor)) + " " + reference(n);
  }
  std::string link(std::size_t a, std::size_t b) const {
    for (const Link& link : analysis->links) {
      if (link.from != ids[a] || link.to != ids[b]) continue;
      return std::string(name(link.order)) + ", " + std::string(name(link.basis));
    }
    return "none";
  }

  std::shared_ptr<const Analysis> analysis;
  std::vector<EventId> ids;
};

TEST(Reference, SinceThenDatesItsClause) {
  const Marked events("The mill «shut» in 1974. It has «stood» empty since then.", "2024-03-15");
  EXPECT_EQ(events.place(0), "at 1974");
  EXPECT_EQ(events[0].basis, Basis::kStated);
  EXPECT_EQ(events[0].move, Move::kShift);
  EXPECT_EQ(events.place(1), "after 1974");
  EXPECT_EQ(events[1].basis, Basis::kDerived);
  EXPECT_EQ(events[1].move, Move::kKeep);
  EXPECT_EQ(events.link(0, 1), "before, derived");
}

TEST(Reference, NewsStandsAtItsDate) {
  const Marked events("The bank has «cut» its rates and will «review» them, a spokesman «said».",
                      "2024-03-15");
  EXPECT_EQ(events.place(0), "before 2024-03-15");
  EXPECT_EQ(events.place(1), "after 2024-03-15");
  EXPECT_EQ(events.place(2), "at 2024-03-15");
  EXPECT_EQ(events[2].basis, Basis::kGuessed);
}

TEST(Reference, AComplementSharesItsGovernorsTime) {
  const Marked events("The firm «agreed» on Monday to «sell» the plant.", "2024-03-15");
  EXPECT_EQ(events.place(0), "at 2024-03-11");
  EXPECT_EQ(events.place(1), "after 2024-03-11");
}

TEST(Reference, AnUndatedTextComesBackToThePresent) {
  const Marked events("The abbey was «founded» in 1132. It now «belongs» to a trust.");
  EXPECT_EQ(events.place(1), "at PRESENT_REF");
  EXPECT_EQ(events[1].move, Move::kRevert);
}

TEST(PapersReference, FollowsTheAlgorithm) {
  const Marked events(
      "The dam «burst» in 1990. A wall that was «built» in 1950 stood. Farms «flooded». Officials "
      "«said» nothing. Crops «failed».",
      "2024-03-15", Method::kPapers);
  const std::array wanted{"1990", "1950", "1990", "2024-03-15", "2024-03-15"};
  for (std::size_t n = 0; n < wanted.size(); ++n) EXPECT_EQ(events.reference(n), wanted[n]) << n;
}

TEST(Sequence, ThenPutsItsClauseAfterThePrecedingEvent) {
  for (const std::string_view text :
       {"She «locked» the door that she had painted, and then «left».",
        "The bus «skidded», police said. It then «hit» a wall.",
        "He «paid» the man who brought it. Then he «opened» the box."}) {
    const Marked events(text);
    EXPECT_EQ(events[1].follows, events.ids[0]) << text;
    EXPECT_EQ(events.link(0, 1), "before, guessed") << text;
  }
}

TEST(Sequence, StaysInTheEpisodeOfThePrecedingEvent) {
  const Marked events(
      "The council bought the hall last Tuesday. Ada Quill built it in 1850. Then she «opened» a "
      "school.",
      "2024-03-15");
  EXPECT_EQ(events.reference(0), "1850");
}

TEST(OwnTime, ReachesThroughTheEndOfAPeriodButNotThroughAVerb) {
  for (const std::string_view text :
       {"The plant «shut» at the end of 2018.", "The firm will «close» the plant in 2018."}) {
    EXPECT_TRUE(Marked(text)[0].own_time) << text;
  }
}

TEST(Order, TheCalendarOutranksTheTelling) {
  for (const Method method : {Method::kDefault, Method::kPapers}) {
    EXPECT_EQ(
        Marked("She «retired» in 2010. She «joined» the firm in 1980.", {}, method).link(0, 1),
        "after, derived");
  }
}

TEST(PapersOrder, LinksEveryPairThatTheAnchorsOrder) {
  const Marked events(
      "It «opened» in 1990. Crowds «came». It «flooded» in 1995. It «burnt» in 1980. It «closed» "
      "in 1999. The town «mourned».",
      {}, Method::kPapers);
  EXPECT_EQ(events.link(0, 4), "before, derived");
  EXPECT_EQ(events.link(1, 3), "after, guessed");
  EXPECT_EQ(events.link(1, 5), "before, guessed");
  EXPECT_EQ(events.link(0, 1), "none");
}

TEST(Order, AConnectiveOrdersItsClauses) {
  EXPECT_EQ(Marked("They «left» after the bell «rang».").link(0, 1), "after, derived");
  EXPECT_EQ(Marked("They «left» before the bell «rang».").link(0, 1), "before, derived");
}

TEST(Order, FarEventsAreLinkedByTheirDates) {
  EXPECT_EQ(Marked("It «opened» in 1990. Birds sing. Rain falls. Grass grows. It «closed» in 1995.")
                .link(0, 1),
            "before, derived");
}

TEST(Order, AFarLinkIsLeftOutOnlyWhereItFollowsFromOthers) {
  const Marked events(
      "It «opened» in 1990. Birds sing. It «flooded» in 1995. Rain falls. It «burnt» in 1995. "
      "Grass grows. It «closed» in 1999.");
  EXPECT_EQ(events.link(0, 1), "before, derived");
  EXPECT_EQ(events.link(0, 2), "before, derived");
  EXPECT_EQ(events.link(0, 3), "none");
}

// Whether some start time for each event satisfies all the links.
bool is_consistent(std::size_t count, const std::vector<Link>& links) {
  std::vector<std::size_t> start(count);
  for (std::size_t round = 0; round <= count + 1; ++round) {
    const std::vector<std::size_t> before = start;
    for (const Link& link : links) {
      std::size_t& a = start[link.order == Order::kAfter ? link.to : link.from];
      std::size_t& b = start[link.order == Order::kAfter ? link.from : link.to];
      b = std::max(b, a + (link.order != Order::kEqual));
      if (link.order == Order::kEqual) a = b;
    }
    if (start == before) return true;
  }
  return false;
}

TEST(OrderWindow, AcceptsNoCycleHoweverLong) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  constexpr EventId kCount = 300;
  OrderWindow window;
  std::vector<Link> accepted;
  for (EventId b = 0; b < kCount; ++b) {
    window.enter(b, kAnyTime);
    for (int n = 0; n < 4 && b > 0; ++n) {
      const Link link{b - 1 - static_cast<EventId>(random() % std::min(b, kEventReach)), b,
                      static_cast<Order>(random() % 5 / 2)};
      if (window.add(link.from, b, link.order)) accepted.push_back(link);
    }
  }
  EXPECT_GT(accepted.size(), kCount);
  EXPECT_TRUE(is_consistent(kCount, accepted));
  EXPECT_FALSE(is_consistent(2, {{0, 1, Order::kBefore}, {0, 1, Order::kEqual}}));
}

TEST(Order, AJumbledStoryHasNoCycle) {
  std::mt19937 random(9);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  std::string text;
  for (int n = 0; n < 120; ++n) {
    const std::string year = std::to_string(1900 + random() % 20);
    text += std::array<std::string, 4>{"She sold the farm in " + year + " and then moved. ",
                                       "He left after the barn burnt in " + year + ". ",
                                       "They had argued before the rain came. ",
                                       "Then it rained. "}[random() % 4];
  }
  for (const Method method : {Method::kDefault, Method::kPapers}) {
    const auto analysis = analyzed(text, {}, method);
    EXPECT_GT(analysis->links.size(), 100U);
    EXPECT_TRUE(is_consistent(analysis->events.size(), analysis->links));
  }
}

TEST(PapersOrder, LinksTheEndsOfABookWithFewLinksForEachEvent) {
  constexpr std::size_t kChapters = 1500;
  std::string text = "It opened in 1800. Crowds «came». ";
  for (std::size_t n = 0; n < kChapters; ++n) {
    text += "It flooded in " + std::to_string(1900 + n % 100) + ". Crops failed.\n\n";
  }
  const Marked events(text + "It burnt in 1801. The town «mourned».", {}, Method::kPapers);
  const Analysis& analysis = *events.analysis;
  EXPECT_EQ(events.link(0, 1), "before, guessed");
  EXPECT_LT(analysis.links.size(), 125'000 + 32 * analysis.events.size());
  EXPECT_TRUE(is_consistent(analysis.events.size(), analysis.links));
}

}  // namespace
}  // namespace thence
