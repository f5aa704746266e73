// Where a proper name starts and ends, and what its parts are.
#pragma once

#include <optional>

#include "facts/person_words.h"
#include "syntax/parse.h"

namespace thence {

// The parts of a name such as "Sir Owen de Vere Jr.". A thing's name is split as if it were a
// person's.
struct NameParts {
  TokenRange titles;  // With the words before them: "Sir", "Prime Minister".
  TokenRange words;   // Never empty: "Owen de Vere", with any nickname and its quotation marks.
  std::optional<TokenId> numeral;  // "IV", "Jr."
  std::optional<TokenId> place;    // The "Aragon" of "Catherine of Aragon".
  Sex sex = Sex::kUnknown;         // As the titles imply it.
};

// The name that starts at this token, if one does, and ends by `limit`.
std::optional<TokenRange> name_from(const Parse&, TokenId start, TokenId limit);

// The head noun, if the capitalised words are an office and not a name: "Prime Minister", "Duke of
// York".
std::optional<TokenId> office_in(const Parse&, TokenRange name);

NameParts parts_of_name(const Parse&, TokenRange name);

bool is_capitalised(std::string_view written);

}  // namespace thence
