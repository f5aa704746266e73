// Matches folded tokens against short patterns. A pattern is elements parted by spaces. An element
// lists words parted by "|", and may be left out if it ends in "?". A word that ends in "*" stands
// for all that begin so, and "*" alone for any token: ", which is|was *?".
#pragma once

#include <optional>
#include <string_view>

#include "text/sentence.h"

namespace thence {

// Whether the word is one that the element lists.
bool is_any(std::string_view folded, std::string_view element);

// The first token of the range that the element lists.
std::optional<TokenId> find_any(const Sentence&, TokenRange, std::string_view element);
bool has_any(const Sentence&, std::string_view element);

// Whether the pattern matches the whole range, the tokens from `start`, or those up to `end`.
bool reads_as(const Sentence&, TokenRange, std::string_view pattern);
bool reads_from(const Sentence&, TokenId start, std::string_view pattern);
bool reads_up_to(const Sentence&, TokenId end, std::string_view pattern);

// Up to `count` tokens that end at `end`.
constexpr TokenRange tokens_before(TokenId end, TokenId count) {
  return {end - std::min(end, count), end};
}

}  // namespace thence
