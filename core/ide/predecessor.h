// Finds what a sequential "then" comes after: a clause, the previous item of a series, or else the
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

// Nothing if the "then" is not sequential, or if nothing precedes it.
std::optional<Predecessor> predecessor_of(const Analysis&, const Then&);

}  // namespace thence::ide
