#include <gtest/gtest.h>

#include <cmath>

#include "learn/layers.h"
#include "learn/nearest_neighbours.h"
#include "learn/rule_list.h"
#include "models/models.h"

namespace thence {
namespace {

TEST(Softmax, IsCloseToTheTrueOne) {
  std::array scores{0.0F, 1.0F, -2.5F, kImpossible};
  softmax(scores);
  const float total = 1 + std::exp(1.0F) + std::exp(-2.5F);
  EXPECT_NEAR(scores[1], std::exp(1.0F) / total, 1e-4);
  EXPECT_NEAR(scores[2], std::exp(-2.5F) / total, 1e-4);
  EXPECT_NEAR(scores[3], 0, 1e-12);
}

TEST(Weights, RefuseAnotherFileAndAMissingName) {
  const std::array<std::byte, 20> zeros{};
  EXPECT_THROW(Weights{zeros}, std::logic_error);
  EXPECT_THROW(encoder_weights().floats("no such array"), std::logic_error);
}

TEST(NearestNeighbours, CountDistancesNotInstances) {
  // The first feature all but decides the label, and the second says less.
  const std::vector<std::uint32_t> values{0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1};
  const std::vector<std::uint32_t> labels{0, 1, 1, 1, 0, 0, 0};
  const NearestNeighbours memory(values, labels);
  const std::array<std::uint32_t, 2> query{0, 0};
  EXPECT_EQ(memory.classify(query, 1).votes, (std::vector<std::uint32_t>{1, 0}));
  EXPECT_EQ(memory.classify(query, 2).votes, (std::vector<std::uint32_t>{1, 3}));
  EXPECT_EQ(memory.leave_out(0, 1).label, 1U);
}

TEST(RuleList, TakesTheFirstRuleThatHolds) {
  const RuleList rules("2\t0\tpast\t1\tperfect\n1\t0\tpast\n0\n");
  EXPECT_EQ(rules.classify(std::array<std::string, 2>{"past", "perfect"}), 2U);
  EXPECT_EQ(rules.classify(std::array<std::string, 2>{"past", "none"}), 1U);
  EXPECT_EQ(rules.classify(std::array<std::string, 2>{"present", "perfect"}), 0U);
  EXPECT_THROW(RuleList("1\t0\tpast\n"), std::logic_error);
}

}  // namespace
}  // namespace thence
