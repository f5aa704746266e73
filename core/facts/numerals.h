// Reads and writes small whole numbers, in digits or in words, as ages and amounts are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/sentence.h"

namespace thence {

struct Numeral {
  int value = 0;
  TokenRange tokens;
  bool ordinal = false;
};

// The number below 1,000 in digits, or below 100 in words, that starts at this token.
std::optional<Numeral> numeral_at(const Sentence&, TokenId);

// Writes `value` in the same style as `model`: "12", "12th", "Twelve", "twelfth" or "twelve (12)".
std::string numeral_like(std::string_view model, int value);

// Gives `word` the letter case of `model`: all capitals, capitalised or lower case.
std::string in_case_of(std::string_view model, std::string_view word);

}  // namespace thence
