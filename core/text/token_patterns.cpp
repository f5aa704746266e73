#include "text/token_patterns.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace thence {
namespace {

// Whether the alternative that starts at `at` matches the word.
bool matches_at(std::string_view word, std::string_view element, std::size_t at) {
  const auto ends_at = [&](std::size_t end) {
    return end == element.size() || element[end] == '|';
  };
  for (std::size_t n = 0;; ++n, ++at) {
    if (ends_at(at)) return n == word.size();
    if (element[at] == '*' && ends_at(at + 1)) return true;
    if (n == word.size() || element[at] != word[n]) return false;
  }
}

// Eight characters, which are compared at once.
using Chunk = std::uint64_t;
constexpr Chunk kOnes = 0x0101010101010101;

Chunk chunk_at(std::string_view text, std::size_t at) {
  Chunk chunk = 0;
  std::memcpy(&chunk, text.data() + at, sizeof chunk);
  return chunk;
}

// Whether one of the eight characters from `at` is a "|" that is followed by `letter`.
bool has_initial(std::string_view element, std::size_t at, unsigned char letter) {
  const Chunk differences =
      (chunk_at(element, at) ^ (kOnes * '|')) | (chunk_at(element, at + 1) ^ (kOnes * letter));
  return ((differences - kOnes) & ~differences & (kOnes << 7)) != 0;
}

// With no `end`, the match may stop anywhere. Recursion is bounded by the pattern.
bool match(const Sentence& sentence, TokenId at, std::optional<TokenId> end,
           std::string_view pattern) {
  if (pattern.empty()) return !end || at == *end;
  const std::size_t space = std::min(pattern.find(' '), pattern.size());
  std::string_view element = pattern.substr(0, space);
  const std::string_view rest = pattern.substr(std::min(space + 1, pattern.size()));
  if (element.ends_with('?')) {
    if (match(sentence, at, end, rest)) return true;
    element.remove_suffix(1);
  }
  return at < end.value_or(sentence.size()) && is_any(sentence.folded(at), element) &&
         match(sentence, at + 1, end, rest);
}

}  // namespace

// Most words match nothing, so this looks only at the alternatives with the word's first letter.
// "*" alone makes any others pointless, and is therefore always the first.
bool is_any(std::string_view folded, std::string_view element) {
  if (folded.empty()) return false;
  if (matches_at(folded, element, 0)) return true;
  for (std::size_t first = 0; first + 1 < element.size(); first += sizeof(Chunk)) {
    // The last chunk may overlap the one before it.
    if (element.size() > sizeof(Chunk) &&
        !has_initial(element, std::min(first, element.size() - 1 - sizeof(Chunk)), folded[0]))
      continue;
    const std::size_t end = std::min(first + sizeof(Chunk), element.size() - 1);
    for (std::size_t at = first; at < end; ++at) {
      if (element[at + 1] == folded[0] && element[at] == '|' && matches_at(folded, element, at + 1))
        return true;
    }
  }
  return false;
}

std::optional<TokenId> find_any(const Sentence& sentence, TokenRange range,
                                std::string_view element) {
  for (TokenId id = range.start; id < range.end; ++id) {
    if (is_any(sentence.folded(id), element)) return id;
  }
  return std::nullopt;
}

bool has_any(const Sentence& sentence, std::string_view element) {
  return find_any(sentence, {0, sentence.size()}, element).has_value();
}

bool reads_as(const Sentence& sentence, TokenRange range, std::string_view pattern) {
  return match(sentence, range.start, range.end, pattern);
}

bool reads_from(const Sentence& sentence, TokenId start, std::string_view pattern) {
  return match(sentence, start, std::nullopt, pattern);
}

bool reads_up_to(const Sentence& sentence, TokenId end, std::string_view pattern) {
  const auto elements = static_cast<TokenId>(std::ranges::count(pattern, ' ') + 1);
  for (TokenId start = tokens_before(end, elements).start; start <= end; ++start) {
    if (match(sentence, start, end, pattern)) return true;
  }
  return false;
}

}  // namespace thence
