#include "text/token_patterns.h"

#include <algorithm>

namespace thence {
namespace {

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

bool is_any(std::string_view folded, std::string_view element) {
  if (folded.empty()) return false;
  for (std::size_t start = 0; start < element.size();) {
    const std::size_t end = std::min(element.find('|', start), element.size());
    const std::string_view word = element.substr(start, end - start);
    if (word.ends_with('*') ? folded.starts_with(word.substr(0, word.size() - 1))
                            : folded == word) {
      return true;
    }
    start = end + 1;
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
