// Lists the candidate antecedents of a "then", with the ranker's features for each.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "learn/ranker.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

// How many sentences back a time, and an event, can be an antecedent.
inline constexpr SentenceId kTimeSentences = 20;
inline constexpr SentenceId kEventSentences = 6;

// The reference time and the anchor of the clause that holds a word.
struct ClauseReference {
  std::optional<TimeId> time;  // None for the document's date.
  std::string_view anchor;     // Empty outside any clause.
};
using ReferenceLookup = std::function<ClauseReference(Place)>;

struct AntecedentChoice {
  Choice choice;
  std::vector<Antecedent> candidates;  // One for each option. The first is "none".
};

// The anaphor is a "then", or a cousin such as "by that time".
AntecedentChoice antecedent_choice(const Passage&, const ReferenceLookup&, SentenceId,
                                   TokenRange anaphor);

Antecedent time_antecedent(const Passage&, TimeId);

}  // namespace thence
