#include "text/token_patterns.h"

#include <gtest/gtest.h>

#include <random>

namespace thence {
namespace {

TEST(TokenPatterns, MatchWholeWordsAndPrefixes) {
  EXPECT_TRUE(is_any("months", "year|quarter|month*"));
  EXPECT_FALSE(is_any("years", "year|quarter|month*"));
  EXPECT_TRUE(is_any("anything", "*"));
  EXPECT_FALSE(is_any("", "*"));
  EXPECT_FALSE(is_any("|", "a|b"));
  EXPECT_FALSE(is_any("a|b", "a|b"));
  EXPECT_TRUE(reads_as(tokenize("No later than May"), {0, 3}, "no|not much? earlier|later than"));
}

TEST(TokenPatterns, FindAnAlternativeAtAnyOffset) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  const auto some_word = [&] {
    std::string word(1 + random() % 4, 'a');
    for (char& letter : word) letter = "ab}\xC3"[random() % 4];
    return word;
  };
  for (int round = 0; round < 5000; ++round) {
    const std::string word = some_word();
    std::string element;
    bool listed = false;
    for (auto left = random() % 12; left > 0; --left) {
      const std::string alternative = some_word();
      const bool is_prefix = random() % 8 == 0;
      listed = listed || (is_prefix ? word.starts_with(alternative) : word == alternative);
      element += alternative + (is_prefix ? "*" : "") + (left > 1 ? "|" : "");
    }
    ASSERT_EQ(is_any(word, element), listed) << word << " in " << element;
  }
}

}  // namespace
}  // namespace thence
