// Splits a block into sentences from any sentence's start on, so that after an edit only the text
// near it is split again.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

class SentenceSplitter {
 public:
  // `from` is 0, or the start of one of the block's sentences.
  explicit SentenceSplitter(std::string_view block, std::uint32_t from = 0);

  // The next sentence, without the space around it.
  std::optional<Span> next();

 private:
  // The first break after `at_`, or `limit` if there is none before that.
  std::uint32_t break_before(std::size_t limit);
  void scan_chunk();

  std::string_view block_;
  std::uint32_t at_;
  std::size_t scanned_;                // Breaks have been sought up to here.
  std::vector<std::uint32_t> breaks_;  // Those from `next_break_` on may lie after `at_`.
  std::size_t next_break_ = 0;
};

// Text from `at` on has no say in the breaks before this position. A sentence that is too long is
// cut by its next words, so the two sentences before the one that holds it may still change.
std::uint32_t last_break_independent_of(std::string_view block, std::uint32_t at);

// Text before `at` has no say in the sentences that follow one which starts after this position.
std::uint32_t first_break_independent_of(std::string_view block, std::uint32_t at);

}  // namespace thence
