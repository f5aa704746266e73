// Finds the ages that a sentence states, and whose they are.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "facts/numerals.h"
#include "syntax/parse.h"

namespace thence::checks {

struct Age {
  enum class Kind : std::uint8_t {
    kHeld,         // "aged 70", "when she was 70", "the 70-year-old".
    kReached,      // "turned 70", "her 70th birthday": the birthday is in that very year.
    kAnniversary,  // "its 70th anniversary".
  };

  Kind kind = Kind::kHeld;
  Numeral years;  // It has no tokens in "its centenary".
  TokenRange phrase;
  TokenId holder = 0;
  std::optional<ClauseId> clause;  // What happens at that age.
  int give = 0;                    // How far it may be from `years`: "nearly 50", "in her forties".
};

// Not those that bound a range: "over 70", "from the age of 7", "aged 7 to 11".
std::vector<Age> find_ages(const Parse&);

}  // namespace thence::checks
