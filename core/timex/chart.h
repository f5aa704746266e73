// Finds every phrase of a sentence that the grammar can read. It works from right to left, so all
// that a rule may need beyond its first element is already known, and a rule is tried only where
// its first element stands.
#pragma once

#include <memory>
#include <vector>

#include "timex/rule.h"

namespace thence::grammar {

struct Phrase {
  Category category = kNumber;
  AtomRange atoms;
  Meaning meaning;
  // For a pair: its first member's meaning, and what parts that from the second.
  std::shared_ptr<const Meaning> first;
  AtomRange joint;
};

// Those that are time expressions in their own right. They may overlap.
std::vector<Phrase> find_phrases(const Parse&, const Atoms&);

}  // namespace thence::grammar
