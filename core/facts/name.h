// Where a proper name starts and ends, and what its parts are.
#pragma once

#include <optional>

#include "facts/person_words.h"
#include "syntax/parse.h"

namespace thence {

// Of "Sir Owen de Vere Jr.", and of a thing's name as if it were a person's.
struct NameParts {
  TokenRange titles;  // They and the words before them: "Sir", "Prime Minister".
  TokenRange words;   // Never empty: "Owen de Vere", with any nickname and its quotation marks.
  std::optional<TokenId> numeral;  // "IV", "Jr."
  std::optional<TokenId> place;    // The "Aragon" of "Catherine of Aragon".
  Sex sex = Sex::kUnknown;         // By the titles.
};

// The name that starts at this token, if one does, and ends by `limit`.
std::optional<TokenRange> name_from(const Parse&, TokenId start, TokenId limit);

// The noun of "Prime Minister" or "Duke of York", which describe their holder in capitals.
std::optional<TokenId> office_in(const Parse&, TokenRange name);

NameParts parts_of_name(const Parse&, TokenRange name);

bool is_capitalised(std::string_view written);

}  // namespace thence
