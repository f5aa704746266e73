// Reads and writes the quoted words by which a `thence-ignore-at` comment points to one place on a
// line of prose. They are compared without markup, punctuation or case, so the quote never needs a
// character that could end the comment.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "markup/prose.h"

namespace thence::checks {

// The argument of such a comment: `then-than "older then the" #2`.
struct QuotedWords {
  std::string_view codes;
  std::string_view words;
  std::size_t occurrence = 1;
};

// Nothing if the argument has no words in quotation marks.
std::optional<QuotedWords> quoted_words_in(std::string_view argument);

inline constexpr std::string_view kNothingQuoted =
    "thence-ignore-at needs the words of the finding, in quotation marks";

// The words of prose on one line of the source, indexed for finding a quote.
class LineWords {
 public:
  LineWords(const Prose&, Range line);
  // It cannot be copied, because `index_` points into `keys_`.
  LineWords(const LineWords&) = delete;
  LineWords& operator=(const LineWords&) = delete;

  // The source range of each quoted word. Empty if the line does not have them.
  std::vector<Range> find(const QuotedWords&);

  // The quote that a comment needs after its codes to point to `range`. It includes one word on
  // each side, so that it still points there after edits to the line, unless that word `is_taken`
  // by another finding.
  std::optional<std::string> quote(Range range, const std::function<bool(Range)>& is_taken);

 private:
  struct Word {
    std::string_view gap;  // The text between the previous word and this one.
    std::string_view text;
    Range source;
    std::size_t key_start = 0;
  };
  using Starts = std::unordered_map<std::string_view, std::vector<std::size_t>>;

  void add(const Block&, Range line);
  std::string_view key_of(std::size_t first, std::size_t count) const;
  // The index of the first word of each run of `count` words that has this key.
  std::span<const std::size_t> starts_of(std::string_view key, std::size_t count);

  std::vector<Word> words_;
  std::string keys_;                     // The words in lower case, each with a space after it.
  std::map<std::size_t, Starts> index_;  // By the number of words in a run. Filled on demand.
};

}  // namespace thence::checks
