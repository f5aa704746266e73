// Turns the solver's clashes into the conflicts that are worth reporting.
#pragma once

#include <unordered_map>
#include <vector>

#include "chronology/components.h"
#include "chronology/fact_graph.h"

namespace thence {

class ConflictList {
 public:
  void update(const FactGraph&, const FactStore&, const Dependencies&, const Components&);

  // Sorted by the position of each conflict's main fact.
  const std::vector<Conflict>& all() const { return conflicts_; }

 private:
  // What is costly to work out from a conflict's facts.
  struct Verdict {
    bool is_reportable = false;
    std::vector<Limits> limits_of_mentions;
  };

  std::vector<Conflict> conflicts_;
  std::unordered_map<std::uint64_t, Verdict> verdicts_;  // By serial.
};

}  // namespace thence
