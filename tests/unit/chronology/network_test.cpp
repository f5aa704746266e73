// Holds the network to a solver that tries every day for every node.
#include "chronology/network.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "calendar/calendar_time.h"

namespace thence {
namespace {

// 22 February 2023, so that ten days cross the end of a short month.
constexpr std::int64_t kFirstDay = 19410;

bool holds(const Constraint& each, const std::vector<std::int64_t>& days) {
  const auto& [unit, least, most] = each.gap;
  std::int64_t number = unit_number(unit, days[each.to] * kSecondsInDay);
  if (!each.is_window) number -= unit_number(unit, days[each.from] * kSecondsInDay);
  if (each.period > 0)
    number = least + ((number - least) % each.period + each.period) % each.period;
  return least <= number && number <= most;
}

// Every way to give each node one of `span` days under which all the constraints hold.
std::vector<std::vector<std::int64_t>> solutions(const std::vector<Constraint>& constraints,
                                                 NodeId nodes, int span) {
  std::vector<std::vector<std::int64_t>> found{{}};
  for (NodeId node = 0; node < nodes; ++node) {
    std::vector<std::vector<std::int64_t>> longer;
    for (std::vector<std::int64_t> days : found) {
      days.push_back(0);
      for (days.back() = kFirstDay; days.back() < kFirstDay + span; ++days.back()) {
        const auto is_met = [&](const Constraint& each) {
          return std::max(each.from, each.to) != node || holds(each, days);
        };
        if (std::ranges::all_of(constraints, is_met)) longer.push_back(days);
      }
    }
    found = std::move(longer);
  }
  return found;
}

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}
  std::int64_t roll(int least, int most) {
    return least + static_cast<std::int64_t>(random_() % (most - least + 1));
  }

  Constraint weekday(NodeId node) {
    const std::int64_t day = roll(0, 6);
    return {node, node, {Unit::kDay, day, day + roll(0, 1)}, 7, true};
  }

  Constraint any(NodeId nodes) {
    const auto from = static_cast<NodeId>(roll(0, static_cast<int>(nodes) - 1));
    const auto to = static_cast<NodeId>(roll(0, static_cast<int>(nodes) - 1));
    const std::int64_t least = roll(-5, 4);
    switch (roll(0, 5)) {
      case 0:
        return weekday(to);
      case 1:
        return {to, to, {Unit::kDate, 55 + least, 62 + least}, kDatesInYear, true};
      case 2:
        return {from, to, {Unit::kMonth, least % 2, least % 2 + roll(0, 1)}};
      case 3:
        return {from, to, {Unit::kDate, least, least + roll(0, 5)}};
      case 4:
        return {from, to, {Unit::kDay, least, kUnbounded}};
      default:
        return {from, to, {Unit::kDay, least, least + roll(0, 3)}};
    }
  }

 private:
  std::mt19937 random_;
};

TEST(Network, AcceptsBoundsAndExplainsAsBruteForceDoes) {
  constexpr NodeId kNodes = 3;
  constexpr int kSpan = 10;
  int conflicts = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Network network(kNodes);
    std::vector<Constraint> all;
    std::vector<Constraint> accepted;
    for (NodeId n = 0; n < kNodes + 7; ++n) {
      const Constraint next =
          n < kNodes ? Constraint{n, n, {Unit::kDay, kFirstDay, kFirstDay + kSpan - 1}, 0, true}
                     : dice.any(kNodes);
      all.push_back(next);
      accepted.push_back(next);
      const auto cycle = network.add(next, n);
      if (n < kNodes) continue;
      ASSERT_EQ(cycle.has_value(), solutions(accepted, kNodes, kSpan).empty());
      if (!cycle) continue;
      ++conflicts;
      accepted.pop_back();
      std::vector<Constraint> blamed;
      for (const Network::Reason reason : *cycle) blamed.push_back(all[reason]);
      ASSERT_FALSE(can_hold(blamed));
      ASSERT_TRUE(solutions(blamed, kNodes, kSpan).empty());
    }
    const auto ways = solutions(accepted, kNodes, kSpan);
    const std::vector<Limits> limits = network.limits();
    for (NodeId node = 0; node < kNodes; ++node) {
      const auto [first, last] =
          std::ranges::minmax(ways, {}, [&](const auto& days) { return days[node]; });
      EXPECT_EQ(limits[node],
                (Limits{first[node] * kSecondsInDay, (last[node] + 1) * kSecondsInDay - 1}));
    }
  }
  EXPECT_GT(conflicts, 100);
}

// Weekdays repeat, so if any solution exists, one lies within three weeks.
TEST(Network, DecidesAStoryWithWeekdaysAndNoDates) {
  constexpr NodeId kNodes = 3;
  int conflicts = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    std::vector<Constraint> constraints{dice.weekday(0), dice.weekday(2)};
    for (NodeId node = 0; node < kNodes; ++node) {
      const std::int64_t least = dice.roll(-3, 1);
      constraints.push_back(
          {node, (node + 1) % kNodes, {Unit::kDay, least, least + dice.roll(0, 3)}});
    }
    const bool possible = !solutions(constraints, kNodes, 21).empty();
    conflicts += !possible;
    ASSERT_EQ(can_hold(constraints), possible);
  }
  EXPECT_GT(conflicts, 20);
  EXPECT_LT(conflicts, 90);
}

TEST(Network, LeavesUndatedNodesWithoutLimits) {
  Network network(2);
  ASSERT_FALSE(network.add({0, 1, {Unit::kDay, 3, 3}}, 0));
  EXPECT_EQ(network.limits()[1], Limits{});
}

TEST(Network, FindsALeapDayOnAMonday) {
  const Constraint leap_day{
      0, 0, {Unit::kDate, kDatesInMonth + 28, kDatesInMonth + 28}, kDatesInYear, true};
  const Constraint monday{1, 1, {Unit::kDay, 4, 4}, 7, true};
  EXPECT_TRUE(can_hold(std::vector<Constraint>{leap_day, monday, {0, 1, kSameMoment}}));
}

TEST(Network, ExplainsEveryWrongAgeOfALongLife) {
  constexpr NodeId kBirth = 0;
  constexpr NodeId kDate = 1;
  constexpr NodeId kNodes = 20000;
  const auto in_year = [](NodeId node, std::int64_t year) {
    return Constraint{node, node, {Unit::kYear, year, year}, 0, true};
  };
  Network network(kNodes);
  for (NodeId deed = 2; deed < kNodes; ++deed) {
    network.add(in_year(deed, 1900), deed);
    network.add({kBirth, deed, kNotEarlier}, kNodes);
  }
  network.add(in_year(kDate, 1850), 0);
  network.add({kBirth, kDate, kSameMoment}, 1);
  for (NodeId deed = 2; deed < kNodes; ++deed) {
    const Extent age{Unit::kYear, 49 - deed % 40, 49 - deed % 40};
    ASSERT_EQ(network.add({kBirth, deed, age}, kNodes + 1),
              (Network::Cycle{0, 1, deed, kNodes + 1}));
  }
  EXPECT_FALSE(network.add({kBirth, 2, {Unit::kYear, 50, 50}}, kNodes + 1));
}

// Each step back raises all the nodes before it.
TEST(Network, LeavesOutTheFewLinksOfAChainThatWouldCostTooMuch) {
  constexpr NodeId kNodes = 4000;
  Network network(kNodes);
  for (NodeId node = 1; node < kNodes; ++node)
    ASSERT_FALSE(network.add({node - 1, node, {Unit::kDay, -2, -2}}, node));
  network.add({0, 0, {Unit::kDay, kFirstDay, kFirstDay}, 0, true}, 0);
  const std::vector<Limits> limits = network.limits();
  EXPECT_EQ(limits[1000].earliest, (kFirstDay - 2000) * kSecondsInDay);
  EXPECT_FALSE(limits.back().earliest);
}

TEST(Network, KeepsNothingThatWasOnlyTriedOut) {
  Network network(2);
  ASSERT_FALSE(network.try_out({0, 1, {Unit::kYear, 5, 5}}, 0));
  EXPECT_FALSE(network.add({0, 1, {Unit::kYear, 7, 7}}, 1));
  EXPECT_EQ(network.try_out({0, 1, {Unit::kYear, 5, 5}}, 2), (Network::Cycle{1, 2}));
}

}  // namespace
}  // namespace thence
