// Finds the syntactic role of a time expression: the word that it dates, and its preposition.
#pragma once

#include <optional>
#include <string_view>

#include "syntax/parse.h"

namespace thence {

struct TimeRole {
  TokenId head = 0;
  // The word that it dates: "shut" in "shut in 1974" and in "shut at the end of 1974".
  std::optional<TokenId> governor;
  std::string_view preposition;  // Folded, or empty.
  Relation relation = Relation::kDep;
  bool in_brackets = false;
  bool starts_range = false;
};

TimeRole role_of(const Parse&, TokenRange);

bool in_brackets(const Parse&, TokenId);

}  // namespace thence
