// The candidates for the antecedent of a "then", and what the ranker sees of each.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

// How far back an event may be and still be meant.
inline constexpr SentenceId kEventSentences = 6;

// Where the story stands in the clause that holds a word.
struct Standing {
  std::optional<TimeId> time;  // None for the document's date.
  std::string_view anchor;     // Empty outside any clause.
};
using Story = std::function<Standing(Place)>;

struct AntecedentChoice {
  Choice choice;
  std::vector<Antecedent> candidates;  // One for each option. The first is "none".
};

// The anaphor is a "then", or a cousin such as "by that time".
AntecedentChoice antecedent_choice(const Passage&, const Story&, SentenceId, TokenRange anaphor);

Antecedent time_antecedent(const Passage&, TimeId);

}  // namespace thence
