// Splits the stored facts into connected components and keeps the solution of each. After an edit,
// only the components that hold a changed fact are split and solved again.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "chronology/fact_store.h"
#include "chronology/solve.h"

namespace thence {

// Where a fact is stored.
struct FactAddress {
  SentenceHandle sentence = 0;
  Stage stage = Stage::kTimes;
  std::uint32_t index = 0;  // Among the facts that the stage gave the sentence.
};

class Components {
 public:
  // As Solution::Clash, with addresses in place of the claims.
  struct Clash {
    std::vector<FactAddress> facts;
    bool firm = true;
    std::optional<std::size_t> culprit;  // An index into `facts`.
    std::uint32_t count = 1;
  };
  using ComponentId = std::uint32_t;

  void update(const FactStore&, const FactStore::Changes&, const SentenceHandles&);

  Bounds bounds_of(std::optional<NodeId> node) const { return node ? bounds_[*node] : Bounds{}; }
  // Only the components that have any.
  const std::map<ComponentId, std::vector<Clash>>& clashes() const { return clashes_; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Member {
    const PlacedFact* fact = nullptr;
    FactAddress address;
    NodeId root = 0;  // Shared by the facts of one component.
  };

  std::vector<Member> dissolve(const FactStore&, const FactStore::Changes&, const SentenceHandles&);
  void sort_by_component(std::vector<Member>&);
  void solve_component(std::span<const Member>);

  std::vector<std::vector<SentenceHandle>> sentences_;  // For each component. Empty if it is free.
  std::vector<ComponentId> free_;
  std::map<ComponentId, std::vector<Clash>> clashes_;
  std::vector<ComponentId> component_of_;  // For each node, as the next two are.
  std::vector<Bounds> bounds_;
  std::vector<NodeId> scratch_;
};

}  // namespace thence
