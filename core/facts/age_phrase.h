// Finds the phrases that give an age in years. "Aged 70" and "70 years old" are explicit. For a
// bare number, as in "at nine", "was 45" or "Ito, 41,", a classifier decides.
#pragma once

#include <optional>
#include <vector>

#include "facts/fact.h"
#include "facts/numerals.h"
#include "learn/ranker.h"

namespace thence {

struct AgePhrase {
  TokenRange tokens;   // From its preposition or "aged", if it has one.
  TokenRange numeral;  // Empty for "in her forties".
  int years = 0;
  int least = 0;
  int most = 0;
  Basis basis = Basis::kStated;
};

std::vector<AgePhrase> find_ages(const Parse&, std::span<const TimeExpression>,
                                 const SentenceFacts&, const Matrix& vectors);

// Whether the number opens a line with no verb that describes whoever was just named: "Fifty-eight,
// widower, treasurer of the club".
bool opens_verbless_profile(const Parse&, TokenRange numeral);

// The classifier's input. Nothing for a number that cannot be an age, such as one that counts a
// noun.
std::optional<Choice> age_choice(const Parse&, const SentenceFacts&, const Matrix& vectors,
                                 const Numeral&);

}  // namespace thence
