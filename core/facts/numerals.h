// Small whole numbers in digits and in words, as ages and amounts are written.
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

// A number written as `model` is: "12", "12th", "Twelve", "twelfth" or "twelve (12)".
std::string numeral_like(std::string_view model, int value);

// `word` in capitals, capitalised or in lower case, as `model` is.
std::string in_case_of(std::string_view model, std::string_view word);

}  // namespace thence
