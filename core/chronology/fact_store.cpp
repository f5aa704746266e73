#include "chronology/fact_store.h"

#include <algorithm>

namespace thence {
namespace {

// Whether the solver would treat the two alike. Their cues may differ.
bool constrain_alike(const PlacedFact& a, const PlacedFact& b) {
  return a.constraint == b.constraint && a.kind == b.kind && a.basis == b.basis &&
         a.probability == b.probability && a.statement == b.statement &&
         a.is_alternative == b.is_alternative;
}

template <typename Item>
void sort_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

void FactStore::apply_edit(std::span<const SentenceHandle> removed, Dependencies& dependencies) {
  sentences_.resize(dependencies.handles().limit());
  for (const SentenceHandle handle : removed) {
    for (std::size_t stage = 0; stage < kStages; ++stage)
      commit(handle, static_cast<Stage>(stage), {}, dependencies);
    sentences_[handle].facts = {};
  }
}

void FactStore::commit(SentenceHandle handle, Stage stage, std::span<const PlacedFact> facts,
                       Dependencies& dependencies) {
  using Entry = StagedList<PlacedFact>::Entry;
  const std::span<const Entry> old = sentences_[handle].facts.of(stage);
  if (old.empty() && facts.empty()) return;
  if (!std::ranges::equal(old, facts, constrain_alike, &Entry::item)) {
    const auto count_uses = [&](const PlacedFact& fact, int change) {
      for (const NodeId node : {fact.constraint.from, fact.constraint.to}) {
        const std::size_t before = first_use(node);
        nodes_[node].uses[static_cast<std::size_t>(stage)] += change;
        changes_.nodes.push_back(node);
        const SentenceHandle owner = nodes_[node].point.sentence;
        if (owner == kNone || first_use(node) == before) continue;
        dependencies.invalidate(owner);
        dependencies.invalidate_readers({NoteKey::Kind::kPoints, owner});
      }
    };
    // The new uses come first, so that a node which both lists use is never unused in between.
    for (const PlacedFact& fact : facts) count_uses(fact, 1);
    for (const Entry& entry : old) count_uses(entry.item, -1);
    changes_.sentences.push_back(handle);
  }
  sentences_[handle].facts.replace(stage, facts);
}

FactStore::Changes FactStore::take_changes() {
  sort_unique(changes_.sentences);
  sort_unique(changes_.nodes);
  for (const NodeId node : changes_.nodes) {
    if (first_use(node) == kStages) free(node);
  }
  return std::exchange(changes_, {});
}

std::size_t FactStore::first_use(NodeId node) const {
  std::size_t stage = 0;
  while (stage < kStages && nodes_[node].uses[stage] == 0) ++stage;
  return stage;
}

NodeId FactStore::add(const Node& node) {
  if (free_.empty()) {
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }
  const NodeId id = free_.back();
  free_.pop_back();
  nodes_[id] = node;
  return id;
}

void FactStore::free(NodeId id) {
  const Node& node = nodes_[id];
  if (node.point.sentence == kNone) {
    lives_[node.point.point.kind == Point::Kind::kDeath].erase(node.entity);
  } else {
    NodeId* link = &sentences_[node.point.sentence].first_node;
    while (*link != id) link = &nodes_[*link].next;
    *link = node.next;
  }
  free_.push_back(id);
}

std::optional<NodeId> FactStore::find(PlacedPoint point) const {
  for (NodeId id = sentences_[point.sentence].first_node; id != kNone; id = nodes_[id].next) {
    if (nodes_[id].point.point == point.point) return id;
  }
  return std::nullopt;
}

std::optional<NodeId> FactStore::find(EntityKey entity, Point::Kind kind) const {
  const auto& nodes = lives_[kind == Point::Kind::kDeath];
  const auto found = nodes.find(entity);
  return found == nodes.end() ? std::nullopt : std::optional(found->second);
}

NodeId FactStore::node_of(PlacedPoint point) {
  if (const auto known = find(point)) return *known;
  NodeId& first = sentences_[point.sentence].first_node;
  return first = add({.point = point, .next = first});
}

NodeId FactStore::node_of(EntityKey entity, Point::Kind kind) {
  if (const auto known = find(entity, kind)) return *known;
  return lives_[kind == Point::Kind::kDeath][entity] =
             add({.point = {kNone, {kind}}, .entity = entity});
}

std::vector<Point> FactStore::life_points_used_before(SentenceHandle handle, Stage stage) const {
  std::vector<Point> points;
  for (NodeId id = sentences_[handle].first_node; id != kNone; id = nodes_[id].next) {
    if (nodes_[id].point.is_of_a_life() && is_used_before(id, stage))
      points.push_back(nodes_[id].point.point);
  }
  std::ranges::sort(points);
  return points;
}

}  // namespace thence
