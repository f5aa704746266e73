// Matches a sentence's folded tokens against short patterns. A pattern is a list of elements
// separated by spaces. An element lists alternative words separated by "|", and is optional if it
// ends in "?". A word that ends in "*" matches any word with that prefix, and "*" alone matches any
// token. For example: ", which is|was *?".
#pragma once

#include <optional>
#include <string_view>

#include "text/sentence.h"

namespace thence {

// Whether the word matches one of the element's alternatives.
bool is_any(std::string_view folded, std::string_view element);

// The first token in the range that matches the element.
std::optional<TokenId> find_any(const Sentence&, TokenRange, std::string_view element);
bool has_any(const Sentence&, std::string_view element);

// Whether the pattern matches exactly the range, some tokens that begin at `start`, or some tokens
// that finish at `end`.
bool reads_as(const Sentence&, TokenRange, std::string_view pattern);
bool reads_from(const Sentence&, TokenId start, std::string_view pattern);
bool reads_up_to(const Sentence&, TokenId end, std::string_view pattern);

// Up to `count` tokens that end at `end`.
constexpr TokenRange tokens_before(TokenId end, TokenId count) {
  return {end - std::min(end, count), end};
}

}  // namespace thence
