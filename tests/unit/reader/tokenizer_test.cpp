#include "reader/tokenizer.h"

#include <gmock/gmock.h>

#include <numeric>

#include "reader/question.h"

namespace thence {
namespace {

using testing::ElementsAre;

// Each byte is the piece of its own number. "bc" merges first, then "ab", then " a".
Pieces cut(std::string_view text) {
  std::vector<std::uint32_t> bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  WeightsWriter writer;
  writer.add("bytes", bytes);
  writer.add("pairs",
             std::array{packed_pair(' ', 'a'), packed_pair('a', 'b'), packed_pair('b', 'c')});
  writer.add("merges", std::array{packed_pair(2, 302), packed_pair(1, 301), packed_pair(0, 300)});
  const std::string file = std::move(writer).take();
  return Tokenizer(Weights(std::as_bytes(std::span(file)))).cut(text);
}

TEST(Tokenizer, MergesByRank) {
  EXPECT_THAT(cut("abc").ids, ElementsAre(0, 'a', 300, 2));
  EXPECT_THAT(cut(" abc").ids, ElementsAre(0, 302, 300, 2));
  EXPECT_THAT(cut(" ab").ids, ElementsAre(0, ' ', 301, 2));
}

TEST(Tokenizer, LeavesTheLastSpaceOfARunToTheNextWord) {
  EXPECT_THAT(cut("c\n a").ids, ElementsAre(0, 'c', '\n', 302, 2));
}

TEST(Tokenizer, MasksHiddenWordsWithTheirSpace) {
  const Pieces pieces = cut(std::string("c ") + kHiddenWords + " a");
  EXPECT_THAT(pieces.ids, ElementsAre(0, 'c', 50264, 302, 2));
  EXPECT_EQ(pieces.holding(2), 2U);
  EXPECT_EQ(pieces.holding(4), 3U);
  EXPECT_EQ(pieces.holding(kWholePassage), 0U);
}

}  // namespace
}  // namespace thence
