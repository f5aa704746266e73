// The candidates for the antecedent of a "then", and what the ranker sees of each.
#pragma once

#include <vector>

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

struct AntecedentChoice {
  Choice choice;
  std::vector<Antecedent> candidates;  // One for each option. The first is "none".
};

AntecedentChoice antecedent_choice(const Passage&, Place then);

Antecedent time_antecedent(const Passage&, TimeId);

}  // namespace thence
