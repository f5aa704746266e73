// Keeps the facts of each sentence, and the nodes that they share, from one update to the next. It
// lists what has changed for the solver. Every sentence in here is a handle, and not an id.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "chronology/dependencies.h"

namespace thence {

class FactStore {
 public:
  // The sentences whose constraints have changed, and the nodes of their old and new constraints.
  struct Changes {
    std::vector<SentenceHandle> sentences;
    std::vector<NodeId> nodes;
  };

  // Makes room for new sentences, and drops the facts of removed ones.
  void apply_edit(std::span<const SentenceHandle> removed, Dependencies&);
  // Replaces the facts that one stage gave a sentence. If that changes which points of a sentence
  // have nodes, it invalidates what may have asked.
  void commit(SentenceHandle, Stage, std::span<const PlacedFact>, Dependencies&);
  // Ends an update, and frees the nodes that are no longer used.
  Changes take_changes();

  const StagedList<PlacedFact>& facts_of(SentenceHandle handle) const {
    return sentences_[handle].facts;
  }

  // Every node is below this.
  std::size_t node_limit() const { return nodes_.size(); }
  std::optional<NodeId> find(PlacedPoint) const;
  std::optional<NodeId> find(EntityKey, Point::Kind birth_or_death) const;
  // These make the node if there is none.
  NodeId node_of(PlacedPoint);
  NodeId node_of(EntityKey, Point::Kind birth_or_death);

  bool is_used_before(NodeId node, Stage stage) const {
    return first_use(node) < static_cast<std::size_t>(stage);
  }
  // The births and deaths in a sentence that any fact of an earlier stage uses, sorted.
  std::vector<Point> life_points_used_before(SentenceHandle, Stage) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Node {
    PlacedPoint point{kNone};  // For an entity's birth or death, only the kind is set.
    NodeId next = kNone;       // A sentence has few points, so it keeps them in a linked list.
    EntityKey entity{};
    std::array<std::uint32_t, kStages> uses{};
  };
  struct Sentence {
    StagedList<PlacedFact> facts;
    NodeId first_node = kNone;
  };

  std::size_t first_use(NodeId) const;
  NodeId add(const Node&);
  void free(NodeId);

  std::vector<Sentence> sentences_;
  std::vector<Node> nodes_;
  std::vector<NodeId> free_;
  std::array<std::unordered_map<EntityKey, NodeId>, 2> lives_;  // Births, then deaths.
  Changes changes_;
};

}  // namespace thence
