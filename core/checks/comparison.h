// Grammatical evidence on whether a word should be "then" or "than". The checks combine it with the
// encoder's probability.
#pragma once

#include <optional>

#include "syntax/parse.h"

namespace thence::checks {

// The nearest earlier word that can take a "than", such as "faster", "rather" or "other".
std::optional<TokenId> comparative_before(const Parse&, TokenId);

// Whether the word opens the main clause of a conditional, as "then" does in "if it is slower then
// try again". That is so when a clause with "if" or the like runs up to the word, and the only main
// clause follows it.
bool answers_condition(const Parse&, TokenId);

}  // namespace thence::checks
