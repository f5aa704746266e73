// The words by which a `thence-ignore-at` comment points to one place on a line of prose. They are
// compared without markup, punctuation or case, so a quote needs no mark that could end a comment.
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

// Nothing if it has no words in quotation marks.
std::optional<QuotedWords> quoted_words_in(std::string_view argument);

inline constexpr std::string_view kNothingQuoted =
    "thence-ignore-at needs the words of the finding, in quotation marks";

// The prose on one line of the source.
class LineWords {
 public:
  LineWords(const Prose&, Range line);
  // The index points into it.
  LineWords(const LineWords&) = delete;
  LineWords& operator=(const LineWords&) = delete;

  // The source of each quoted word. Empty if the line does not hold them.
  std::vector<Range> find(const QuotedWords&);

  // What a comment must say after its codes to point to `range`. It takes in the word on each side,
  // so that it goes on pointing there as the line is edited, unless that word `is_taken`.
  std::optional<std::string> quote(Range range, const std::function<bool(Range)>& is_taken);

 private:
  struct Word {
    std::string_view gap;  // What parts it from the word before.
    std::string_view text;
    Range source;
    std::size_t key_start = 0;
  };
  using Starts = std::unordered_map<std::string_view, std::vector<std::size_t>>;

  void add(const Block&, Range line);
  std::string_view key_of(std::size_t first, std::size_t count) const;
  // The first word of each run of `count` words that has this key.
  std::span<const std::size_t> starts_of(std::string_view key, std::size_t count);

  std::vector<Word> words_;
  std::string keys_;                     // The words in lower case, each with a space after it.
  std::map<std::size_t, Starts> index_;  // By the length of a run, as each is needed.
};

}  // namespace thence::checks
