#include "chronology/chronology.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "chronology/dated_events.h"
#include "chronology/fact_graph.h"
#include "chronology/gap_limits.h"
#include "chronology/namesakes.h"
#include "chronology/solve.h"
#include "chronology/story_clock.h"
#include "entities/event_links.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

struct ClaimsHash {
  std::size_t operator()(const std::vector<SolverClaim>& claims) const {
    std::uint64_t hash = claims.size();
    for (const SolverClaim& claim : claims) {
      const Constraint& each = claim.constraint;
      hash = (hash ^ static_cast<std::uint64_t>(each.gap.least + 31 * each.gap.most + each.to)) *
             0x9E3779B97F4A7C15U;
      hash ^= hash >> 29;
    }
    return hash;
  }
};

// A cache of solutions, keyed by the claims of a connected component with its nodes numbered from
// 0. A component that an edit has only moved, or has left alone, is therefore a cache hit.
using Solutions =
    std::unordered_map<std::vector<SolverClaim>, std::shared_ptr<const Solution>, ClaimsHash>;

// Pairs each fact's index with its connected component, sorted by component and then by Fact::Kind,
// which is the order in which the solver adds them. The readings of one statement stay together.
std::vector<std::pair<NodeId, std::uint32_t>> by_component(const FactGraph& graph) {
  std::vector<NodeId> parents(graph.nodes.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](NodeId node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (const PlacedFact& fact : graph.placed) {
    const NodeId root = root_of(graph.placed[fact.statement].constraint.to);
    parents[root_of(fact.constraint.from)] = root;
    parents[root_of(fact.constraint.to)] = root;
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
  keys.reserve(graph.placed.size());
  for (std::uint32_t id = 0; id < graph.placed.size(); ++id) {
    const PlacedFact& fact = graph.placed[id];
    keys.emplace_back(std::uint64_t{root_of(fact.constraint.to)} << 8 | static_cast<int>(fact.kind),
                      id);
  }
  std::ranges::sort(keys);
  std::vector<std::pair<NodeId, std::uint32_t>> order;
  order.reserve(keys.size());
  for (const auto& [key, id] : keys) order.emplace_back(key >> 8, id);
  return order;
}

// The fact with the highest weight is a conflict's main fact, and decides which check reports it.
// "Yesterday" is stored as a step, but weighs less than a length, since the writer thinks of it as
// a date.
int weight_of(const FactGraph& graph, const PlacedFact& fact) {
  const bool is_date = fact.kind == Kind::kStep && fact.stated &&
                       !graph.time(fact.sentence, *fact.stated->length).written.amount;
  return is_date ? 2 * static_cast<int>(Kind::kLength) - 1 : 2 * static_cast<int>(fact.kind);
}

Conflict conflict_of(const Solution::Clash& clash, const FactGraph& graph,
                     std::span<const std::uint32_t> ids) {
  Conflict conflict{.firm = clash.firm, .count = clash.count};
  std::vector<std::uint32_t> claims = clash.claims;
  std::ranges::stable_sort(claims, {}, [&](std::uint32_t claim) {
    const PlacedFact& fact = graph.placed[ids[claim]];
    return Place{fact.sentence, fact.cue.start};
  });
  for (const std::uint32_t claim : claims) {
    const PlacedFact& fact = conflict.facts.emplace_back(graph.placed[ids[claim]]);
    if (weight_of(graph, fact) >= weight_of(graph, conflict.main_fact()))
      conflict.main = conflict.facts.size() - 1;
    if (claim == clash.culprit) conflict.culprit = conflict.facts.size() - 1;
  }
  return conflict;
}

// Whether the conflict more likely comes from linking the wrong event than from a mistake. If "a
// week after the vote" is out by several weeks, it counts from some other vote.
bool links_wrong_event(const Conflict& conflict) {
  const PlacedFact& main = conflict.main_fact();
  // This link was guessed only to anchor a step, so it is no evidence by itself.
  if (main.kind == Kind::kSame && main.stated) return true;
  if (main.kind != Kind::kStep || std::ranges::none_of(conflict.facts, [](const PlacedFact& fact) {
        return fact.kind == Kind::kSame && fact.basis == Basis::kGuessed;
      }))
    return false;
  const Extent stated = main.constraint.gap;
  const auto implied = implied_gap(conflict, stated.unit);
  const std::int64_t length = std::max(std::abs(stated.least), std::abs(stated.most));
  if (!implied || length >= kUnbounded) return false;
  // A step of the right size in the wrong direction still counts: "before" may be a slip for
  // "after".
  const Extent forwards = stated.most > 0 ? *implied : implied->reversed();
  return forwards.least > kWidestSlip * length || forwards.most < -length;
}

// A conflict needs a date, unless it is about an age or a tense. Two lengths that disagree, with no
// date involved, are probably lengths of different things. But one person cannot have two ages at
// once, nor can a tense disagree with its own adverb.
bool is_reportable(const Conflict& conflict) {
  const Kind kind = conflict.main_fact().kind;
  if (links_wrong_event(conflict)) return false;
  return kind == Kind::kAge || kind == Kind::kTense ||
         std::ranges::count(conflict.facts, Kind::kTime, &PlacedFact::kind) > 0;
}

}  // namespace

struct Chronology::State {
  EventLinks links;
  StoryClock clock;
  Solutions solutions;
  Nodes nodes;
  std::vector<Bounds> bounds;  // For each node.
  std::vector<Conflict> conflicts;

  void solve_components(const FactGraph&);
  Bounds bounds_of(std::optional<NodeId> node) const { return node ? bounds[*node] : Bounds{}; }
};

void Chronology::State::solve_components(const FactGraph& graph) {
  constexpr NodeId kUnseen = UINT32_MAX;
  Solutions known = std::exchange(solutions, {});
  solutions.reserve(known.size());
  bounds.assign(graph.nodes.size(), {});
  conflicts.clear();
  std::vector<NodeId> local(graph.nodes.size(), kUnseen);
  std::vector<NodeId> members;
  std::vector<std::uint32_t> ids;
  std::vector<SolverClaim> claims;
  const auto order = by_component(graph);
  for (std::size_t next = 0; next < order.size();) {
    members.clear();
    ids.clear();
    claims.clear();
    for (const NodeId component = order[next].first;
         next < order.size() && order[next].first == component; ++next) {
      const PlacedFact& fact = graph.placed[order[next].second];
      const bool goes_on = !ids.empty() && graph.placed[ids.back()].statement == fact.statement;
      SolverClaim claim{fact.constraint,
                        fact.probability,
                        goes_on ? claims.back().statement : static_cast<std::uint32_t>(ids.size()),
                        fact.basis != Basis::kGuessed,
                        fact.is_alternative,
                        fact.kind >= Kind::kJoin};
      for (NodeId* node : {&claim.constraint.from, &claim.constraint.to}) {
        if (local[*node] == kUnseen) {
          local[*node] = static_cast<NodeId>(members.size());
          members.push_back(*node);
        }
        *node = local[*node];
      }
      claims.push_back(claim);
      ids.push_back(order[next].second);
    }
    auto found = solutions.find(claims);
    if (found == solutions.end()) {
      auto old = known.extract(claims);
      found =
          old ? solutions.insert(std::move(old)).position
              : solutions.emplace(claims, std::make_shared<Solution>(solve(claims, members.size())))
                    .first;
    }
    const Solution& solution = *found->second;
    for (NodeId node = 0; node < members.size(); ++node)
      bounds[members[node]] = solution.bounds[node];
    for (const Solution::Clash& clash : solution.clashes) {
      if (Conflict conflict = conflict_of(clash, graph, ids); is_reportable(conflict))
        conflicts.push_back(std::move(conflict));
    }
  }
  weigh_namesakes(graph, bounds, conflicts);
  std::ranges::stable_sort(conflicts, {}, [](const Conflict& conflict) {
    return Place{conflict.main_fact().sentence, conflict.main_fact().cue.start};
  });
}

Chronology::Chronology() : state_(std::make_unique<State>()) {}
Chronology::Chronology(const Chronology& other) : state_(std::make_unique<State>(*other.state_)) {}
Chronology& Chronology::operator=(const Chronology& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Chronology::~Chronology() = default;

void Chronology::update(const Text& text, Splice sentences, SentenceRange reworded) {
  state_->links.update(text.passage, text.facts, text.entities, sentences, reworded);
  state_->clock = StoryClock(text);
  FactGraph graph(text, state_->clock);
  place_times(graph);
  place_event_spans(graph);
  place_stated_facts(graph);
  place_event_links(graph, state_->links);
  const DatedEventIndex events(graph);
  place_anaphoric_events(graph, events);
  place_unanchored_lengths(graph, events);
  join_records(graph);
  place_known_people(graph);
  place_lives(graph);
  state_->solve_components(graph);
  state_->nodes = std::move(graph.nodes);
}

const std::vector<Conflict>& Chronology::conflicts() const { return state_->conflicts; }

const EventLinks& Chronology::event_links() const { return state_->links; }

const StoryClock& Chronology::clock() const { return state_->clock; }

Bounds Chronology::start_of(SentenceId sentence, OccurrenceId id) const {
  return state_->bounds_of(state_->nodes.find({sentence, Point::start(id)}));
}

Bounds Chronology::birth_of(EntityId id) const {
  return state_->bounds_of(state_->nodes.find(id, Point::Kind::kBirth));
}

Bounds Chronology::death_of(EntityId id) const {
  return state_->bounds_of(state_->nodes.find(id, Point::Kind::kDeath));
}

}  // namespace thence
