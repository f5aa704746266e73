// Splits prose into sentences, and a sentence into tokens. Tokens follow the treebanks that the
// encoder was trained on: "didn't" is "did" and "n't", and "five-year" is three tokens. Punctuation
// between digits stays in the token, so "3:30", "1,200" and "03/04/2021" are one token each. A dash
// always separates: "1914-18" is three tokens and "2024-03-05" five. "3pm" is two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

// A longer sentence is split, because parsing takes time quadratic in the length.
inline constexpr std::size_t kMaxSentenceTokens = 256;

// Whether straighten() may change the word.
bool may_be_curly(std::string_view word);
// Replaces curly quotation marks with straight ones, an en dash with "-" and an em dash with "--".
std::string straighten(std::string_view word);
// The form in which words are compared: straightened, with ASCII letters in lower case.
std::string fold(std::string_view word);

struct Token {
  Span span;  // In the sentence's text.
  std::uint32_t folded_size = 0;
};

struct Sentence {
  std::string text;
  std::vector<Token> tokens;
  // Each token's folded form, at the same offset as in `text`. Folding never lengthens a word.
  std::string folded_text;

  Sentence() = default;
  Sentence(std::string_view words, std::span<const Span> token_spans);

  TokenId size() const { return static_cast<TokenId>(tokens.size()); }
  std::string_view written(TokenId id) const { return slice(text, tokens[id].span); }
  // Empty outside the sentence, so that `folded(id - 1)` is safe at its start.
  std::string_view folded(TokenId id) const {
    if (id >= size()) return {};
    return {&folded_text[tokens[id].span.start], tokens[id].folded_size};
  }
  Span span(TokenRange range) const {
    return {tokens[range.start].span.start, tokens[range.end - 1].span.end};
  }
};

// The sentences of one block, without the space around them.
std::vector<Span> split_sentences(std::string_view block);

Sentence tokenize(std::string_view sentence);

}  // namespace thence
