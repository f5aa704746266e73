// A parsed sentence at its place in a document, from where its words map back to the source.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>

#include "markup/prose.h"
#include "syntax/parse.h"
#include "syntax/word_vectors.h"

namespace thence {

using SentenceId = std::uint32_t;
using SentenceRange = BasicRange<struct Sentences>;

// Whether a double quotation mark is open before the token, given whether one was at the start.
bool in_quotation(const Sentence&, TokenId, bool open);

struct PlacedSentence {
  const Parse* parse = nullptr;
  const Block* block = nullptr;
  std::uint32_t paragraph = 0;  // The block's number.
  std::uint32_t offset = 0;     // Of the sentence in the block's text.
  std::uint32_t size = 0;
  bool opens_in_quotation = false;  // An earlier sentence of the block left a quotation open.
  const WordVectors* vectors = nullptr;

  std::string_view text() const { return std::string_view(block->text).substr(offset, size); }
  Range range(Span span) const {
    return block->source_range({offset + span.start, offset + span.end});
  }
  Range range(TokenRange tokens) const { return range(parse->span(tokens)); }
  Range range(TokenId token) const { return range(parse->tokens[token].span); }
  Range range() const { return range(TokenRange{0, parse->size()}); }

  // Whether the token is between double quotation marks or in a block quotation.
  bool is_quoted(TokenId) const;
};

// A word of the document.
struct Place {
  SentenceId sentence = 0;
  TokenId token = 0;

  friend constexpr auto operator<=>(const Place&, const Place&) = default;
};

inline constexpr auto kSentenceOf = [](const auto& item) { return item.place.sentence; };

// Of items that have a `place` and are in reading order, those of one sentence.
template <typename Items>
auto in_sentence(Items& items, SentenceId id) {
  return std::span(std::ranges::equal_range(items, id, {}, kSentenceOf));
}

}  // namespace thence
