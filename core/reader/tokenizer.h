// Cuts a text into RoBERTa's pieces: words as GPT-2 finds them, then byte-pair encoding.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "learn/weights.h"

namespace thence {

struct Pieces {
  std::vector<std::uint32_t> ids;
  // In bytes. The first piece stands for the whole text, and has none.
  std::vector<std::uint32_t> starts;

  // The piece that holds this byte, or the first for kWholePassage.
  std::size_t holding(std::uint32_t offset) const;
};

// Two numbers below 65,536 in one: two pieces, or the rank of their merge and what it makes.
constexpr std::uint32_t packed_pair(std::uint32_t high, std::uint32_t low) {
  return high << 16 | low;
}

class Tokenizer {
 public:
  explicit Tokenizer(const Weights&);

  // Each kHiddenWords becomes the mask.
  Pieces cut(std::string_view text) const;

 private:
  void add_word(std::string_view word, std::uint32_t start, Pieces&) const;
  std::uint32_t merge_of(std::uint32_t left, std::uint32_t right) const;

  std::span<const std::uint32_t> bytes_;   // The piece for each.
  std::span<const std::uint32_t> pairs_;   // Sorted.
  std::span<const std::uint32_t> merges_;  // One for each pair.
};

}  // namespace thence
