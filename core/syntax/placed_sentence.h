// A parsed sentence together with its position in a document, which maps its words back to the
// source.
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

// Whether the token is inside double quotation marks. `open` says whether a quotation was already
// open at the start of the sentence.
bool in_quotation(const Sentence&, TokenId, bool open);

struct PlacedSentence {
  const Parse* parse = nullptr;
  const Block* block = nullptr;
  std::uint32_t paragraph = 0;  // The index of its block.
  std::uint32_t offset = 0;     // Where the sentence starts in the block's text, in bytes.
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

// The position of a word in the document.
struct Place {
  SentenceId sentence = 0;
  TokenId token = 0;

  friend constexpr auto operator<=>(const Place&, const Place&) = default;
};

inline constexpr auto kSentenceOf = [](const auto& item) { return item.place.sentence; };

// The items that belong to one sentence. They must have a `place`, and be sorted in reading order.
template <typename Items>
auto in_sentence(Items& items, SentenceId id) {
  return std::span(std::ranges::equal_range(items, id, {}, kSentenceOf));
}

}  // namespace thence
