// The words that a row of a timeline takes from its sentence.
#pragma once

#include <cstddef>
#include <string>

namespace thence::ide {

// About how much of a sentence a row quotes on each side of its word.
inline constexpr std::size_t kContextBytes = 160;

struct RowText {
  std::string word;
  std::string label;
  std::string before;  // The sentence on each side of the word.
  std::string after;

  friend bool operator==(const RowText&, const RowText&) = default;
};

}  // namespace thence::ide
