// Splits a text into RoBERTa's subword pieces: GPT-2's word splitting, then byte-pair encoding.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "learn/weights.h"

namespace thence {

struct Pieces {
  std::vector<std::uint32_t> ids;
  // The byte offset of each piece but the first, which stands for the whole text.
  std::vector<std::uint32_t> starts;

  // The index of the piece that contains this byte, or 0 for kWholePassage.
  std::size_t holding(std::uint32_t offset) const;
};

// Packs two 16-bit numbers into one: two pieces, or a merge's rank and the piece that it makes.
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

  std::span<const std::uint32_t> bytes_;   // The piece for each byte value.
  std::span<const std::uint32_t> pairs_;   // Sorted.
  std::span<const std::uint32_t> merges_;  // One for each pair.
};

}  // namespace thence
