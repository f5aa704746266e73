#include "learn/sorted_hashes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace thence {
namespace {

TEST(SortedHashes, AreFoundHoweverTheyAreSpread) {
  EXPECT_EQ(SortedHashes({}).find(0), std::nullopt);
  for (const std::uint32_t factor : {2U, 2 * 2654435761U, -2U}) {
    std::vector<std::uint32_t> even(500);
    for (std::uint32_t n = 0; n < even.size(); ++n) even[n] = n * factor;
    std::ranges::sort(even);
    const SortedHashes hashes(even);
    for (std::size_t n = 0; n < even.size(); ++n) {
      ASSERT_EQ(hashes.find(even[n]), n);
      ASSERT_EQ(hashes.find(even[n] - 1), std::nullopt);
    }
  }
}

}  // namespace
}  // namespace thence
