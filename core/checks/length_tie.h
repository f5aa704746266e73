// Whether the words around a length say that it is that of a stretch of time.
#pragma once

#include <cstdint>
#include <optional>

#include "checks/draft.h"
#include "checks/stretch.h"

namespace thence::checks {

enum class Tie : std::uint8_t {
  kNone,
  kWithin,   // It may be shorter: "between 1990 and 2005 he spent three years abroad".
  kRepeats,  // It may be far shorter: "the one-hour tour runs from 9 am to 5 pm".
  kEqual,
};

Tie tie_of(const Draft&, TimeId length, const Stretch&);

// For "a ten-year term", the noun. It may follow a word or two of its own.
std::optional<TokenId> noun_measured(const Draft&, TimeId length);

}  // namespace thence::checks
