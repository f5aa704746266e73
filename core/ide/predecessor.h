// Says what a sequential "then" comes after: a clause, the item before it in a series, or else the
// words that precede it.
#pragma once

#include <optional>
#include <string>

#include "document/analysis.h"

namespace thence::ide {

struct Predecessor {
  SentenceId sentence = 0;
  Range range;
  std::string label;
};

// None for another class, and where nothing precedes it.
std::optional<Predecessor> predecessor_of(const Analysis&, const Then&);

}  // namespace thence::ide
