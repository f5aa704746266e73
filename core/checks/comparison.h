// What the grammar says about a "then" or "than", as a check on the encoder's opinion of it.
#pragma once

#include <optional>

#include "syntax/parse.h"

namespace thence::checks {

// The nearest earlier word that can take a "than", such as "faster", "rather" or "other".
std::optional<TokenId> comparative_before(const Parse&, TokenId);

// Whether a clause that opens with "if" or the like runs up to this word, and has no main clause
// but the one that follows it.
bool answers_condition(const Parse&, TokenId);

}  // namespace thence::checks
