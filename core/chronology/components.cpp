#include "chronology/components.h"

#include <algorithm>
#include <tuple>

namespace thence {

// Frees the components that the changes touch. Returns their facts and the new ones, in reading
// order.
std::vector<Components::Member> Components::dissolve(const FactStore& store,
                                                     const FactStore::Changes& changes,
                                                     const SentenceHandles& handles) {
  std::vector<SentenceHandle> sentences = changes.sentences;
  for (const NodeId node : changes.nodes) {
    const ComponentId id = std::exchange(component_of_[node], kNone);
    if (id == kNone || sentences_[id].empty()) continue;
    sentences.insert(sentences.end(), sentences_[id].begin(), sentences_[id].end());
    sentences_[id].clear();
    clashes_.erase(id);
    free_.push_back(id);
  }
  const auto position = [&](SentenceHandle handle) {
    return std::pair(handles.position(handle), handle);
  };
  std::ranges::sort(sentences, {}, position);
  sentences.erase(std::ranges::unique(sentences).begin(), sentences.end());

  std::vector<Member> members;
  for (const SentenceHandle handle : sentences) {
    FactAddress address{handle};
    for (const auto& [fact, stage] : store.facts_of(handle).all()) {
      if (stage != address.stage) address = {handle, stage};
      const ComponentId id = component_of_[fact.constraint.to];
      if (id == kNone || sentences_[id].empty()) members.push_back({&fact, address});
      ++address.index;
    }
  }
  return members;
}

// Within a component the facts are sorted by kind, which is the order in which the solver adds
// them. The readings of one statement stay together.
void Components::sort_by_component(std::vector<Member>& members) {
  std::vector<NodeId>& parents = scratch_;
  for (const Member& member : members) {
    for (const NodeId node : {member.fact->constraint.from, member.fact->constraint.to})
      parents[node] = node;
  }
  const auto root_of = [&](NodeId node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (std::size_t n = 0; n < members.size(); ++n) {
    const PlacedFact& fact = *members[n].fact;
    const Member& first_reading = members[n - (members[n].address.index - fact.statement)];
    const NodeId root = root_of(first_reading.fact->constraint.to);
    parents[root_of(fact.constraint.from)] = root;
    parents[root_of(fact.constraint.to)] = root;
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
  order.reserve(members.size());
  for (Member& member : members) {
    member.root = root_of(member.fact->constraint.to);
    order.emplace_back(std::uint64_t{member.root} << 16 | static_cast<int>(member.fact->kind) << 8 |
                           static_cast<int>(member.address.stage),
                       order.size());
  }
  std::ranges::sort(order);
  std::vector<Member> sorted;
  sorted.reserve(members.size());
  for (const auto& [key, index] : order) {
    const Constraint& constraint = sorted.emplace_back(members[index]).fact->constraint;
    scratch_[constraint.from] = scratch_[constraint.to] = kNone;
  }
  members = std::move(sorted);
}

void Components::solve_component(std::span<const Member> members) {
  if (free_.empty()) {
    free_.push_back(static_cast<ComponentId>(sentences_.size()));
    sentences_.emplace_back();
  }
  const ComponentId id = free_.back();
  free_.pop_back();

  // The solver numbers the nodes from 0.
  std::vector<NodeId>& local = scratch_;
  std::vector<NodeId> nodes;
  std::vector<SolverClaim> claims;
  claims.reserve(members.size());
  for (const auto& [fact, address, root] : members) {
    const auto index = static_cast<std::uint32_t>(claims.size());
    SolverClaim& claim = claims.emplace_back(SolverClaim{
        fact->constraint, fact->probability, index - (address.index - fact->statement),
        fact->basis != Basis::kGuessed, fact->is_alternative, fact->kind >= Fact::Kind::kJoin});
    for (NodeId* node : {&claim.constraint.from, &claim.constraint.to}) {
      if (local[*node] == kNone) {
        local[*node] = static_cast<NodeId>(nodes.size());
        nodes.push_back(*node);
      }
      *node = local[*node];
    }
    if (sentences_[id].empty() || sentences_[id].back() != address.sentence)
      sentences_[id].push_back(address.sentence);
  }

  const Solution solution = solve(claims, nodes.size());
  for (NodeId node = 0; node < nodes.size(); ++node) {
    component_of_[nodes[node]] = id;
    bounds_[nodes[node]] = solution.bounds[node];
  }
  for (const Solution::Clash& found : solution.clashes) {
    Clash& clash = clashes_[id].emplace_back(Clash{.firm = found.firm, .count = found.count});
    for (const std::uint32_t claim : found.claims) {
      if (claim == found.culprit) clash.culprit = clash.facts.size();
      clash.facts.push_back(members[claim].address);
    }
  }
}

void Components::update(const FactStore& store, const FactStore::Changes& changes,
                        const SentenceHandles& handles) {
  component_of_.resize(store.node_limit(), kNone);
  bounds_.resize(store.node_limit());
  scratch_.resize(store.node_limit());
  std::vector<Member> members = dissolve(store, changes, handles);
  sort_by_component(members);
  for (auto first = members.begin(); first != members.end();) {
    const auto end = std::find_if(first, members.end(),
                                  [&](const Member& each) { return each.root != first->root; });
    solve_component({first, end});
    first = end;
  }
}

}  // namespace thence
