// A chart parser that finds every phrase of a sentence that the time grammar accepts. It works from
// right to left, so the phrases that a rule needs after its first element are already known. A rule
// is tried only where its first element matches.
#pragma once

#include <memory>
#include <vector>

#include "timex/rule.h"

namespace thence::grammar {

struct Phrase {
  Category category = kNumber;
  AtomRange atoms;
  Meaning meaning;
  // For a pair such as "3–5 May": the first member's meaning, and the atoms between the members.
  std::shared_ptr<const Meaning> first;
  AtomRange joint;
};

// Returns the phrases that are complete time expressions. They may overlap.
std::vector<Phrase> find_phrases(const Parse&, const Atoms&);

}  // namespace thence::grammar
