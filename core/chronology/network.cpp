#include "chronology/network.h"

#include <algorithm>

namespace thence {
namespace {

// The range of moments, which is wider than any history. A node with no date starts at the first,
// and a raise beyond the last is a conflict.
constexpr Moment kFirstMoment = -25000LL * 365 * 86400;
constexpr Moment kLastMoment = -kFirstMoment;
// More laps than this around a cycle count as a conflict. If the cycle can hold, raises stop once
// its recurring windows line up, which takes at most 40 laps for a date and its weekday. If it
// cannot, they never stop. An undated cycle that holds only across the end of February may need
// more, and is then taken for a conflict.
constexpr std::uint32_t kMostLaps = 96;
// A step is one look at one constraint. A network starts with so many, and gains some at each use.
constexpr std::int64_t kFirstSteps = 1 << 22;
constexpr std::int64_t kStepsForAConstraint = 256;
// A conflict that took more steps than this leaves ceilings behind.
constexpr std::int64_t kCostlySteps = 512;

constexpr std::int64_t modulo(std::int64_t a, std::int64_t b) { return (a % b + b) % b; }

// The first moment from `at` on that is in the window. If the window does not recur and is already
// over, this is `at`.
Moment first_in(const Constraint& window, Moment at) {
  const auto& [unit, least, most] = window.gap;
  if (window.period == 0) return std::max(at, start_of_unit(unit, least));
  // Several turns may be needed, since not every year has a 29 February, nor every month a 31st.
  for (int turn = 0; turn < 9; ++turn) {
    const std::int64_t number = unit_number(unit, at);
    const std::int64_t past = modulo(number - least, window.period);
    if (past <= most - least) return at;
    at = start_of_unit(unit, number + window.period - past);
  }
  return kLastMoment + 1;
}

Moment last_in(const Constraint& window, Moment at) {
  const auto& [unit, least, most] = window.gap;
  if (window.period == 0) return std::min(at, start_of_unit(unit, most + 1) - 1);
  for (int turn = 0; turn < 9; ++turn) {
    const std::int64_t number = unit_number(unit, at);
    const std::int64_t past = modulo(number - least, window.period);
    if (past <= most - least) break;
    at = start_of_unit(unit, number - past + (most - least) + 1) - 1;
  }
  return at;
}

// The constraint's other node, and the gap from `node` to it.
std::pair<NodeId, Extent> other_end(const Constraint& constraint, NodeId node) {
  return node == constraint.from ? std::pair(constraint.to, constraint.gap)
                                 : std::pair(constraint.from, constraint.gap.reversed());
}

// The last moment that lies within the gap after `at`.
Moment last_after(Moment at, Extent gap) {
  return start_of_unit(gap.unit, unit_number(gap.unit, at) + gap.most + 1) - 1;
}

}  // namespace

Network::Network(std::size_t nodes, std::size_t constraints)
    : nodes_(nodes), steps_left_(kFirstSteps) {
  entries_.reserve(constraints);
  links_.reserve(2 * constraints);
  trail_.reserve(2 * constraints);
}

void Network::link(NodeId id, std::uint32_t entry) {
  Node& node = nodes_[id];
  const auto added = static_cast<std::uint32_t>(links_.size());
  links_.push_back({entry, node.last_link});
  (node.last_link == kNone ? node.first_link : links_[node.last_link].next) = added;
  node.last_link = added;
}

// Takes back the newest link, which must be this node's.
void Network::unlink(NodeId id) {
  Node& node = nodes_[id];
  node.last_link = links_.back().previous;
  (node.last_link == kNone ? node.first_link : links_[node.last_link].next) = kNone;
  links_.pop_back();
}

Moment Network::earliest(NodeId node) const {
  return nodes_[node].last_raise == kNone ? kFirstMoment : trail_[nodes_[node].last_raise].to;
}

Network::Cycle Network::trace(std::uint32_t entry, std::uint32_t raise,
                              std::uint32_t ceiling) const {
  Cycle cycle{entries_[entry].reason, entries_.back().reason};
  for (; ceiling != kNone; ceiling = ceilings_[ceiling].from)
    cycle.push_back(entries_[ceilings_[ceiling].entry].reason);
  for (; raise != kNone; raise = trail_[raise].cause)
    cycle.push_back(entries_[trail_[raise].entry].reason);
  std::ranges::sort(cycle);
  cycle.erase(std::ranges::unique(cycle).begin(), cycle.end());
  return cycle;
}

// The node was just raised past its date. Carries the date's last moment back along those raises,
// as far as the newest constraint, which is about to be removed.
void Network::learn_ceilings(std::uint32_t window, NodeId node) {
  Ceiling ceiling{last_in(entries_[window].constraint, kLastMoment), window};
  for (std::uint32_t raise = nodes_[node].last_raise; ceiling.entry + 1 < entries_.size();
       raise = trail_[raise].cause) {
    std::uint32_t& own = nodes_[trail_[raise].node].ceiling;
    if (own == kNone || ceiling.latest < ceilings_[own].latest) {
      own = static_cast<std::uint32_t>(ceilings_.size());
      ceilings_.push_back(ceiling);
    }
    const Constraint& constraint = entries_[trail_[raise].entry].constraint;
    const Moment at = ceilings_[own].latest;
    ceiling = {constraint.is_window
                   ? last_in(constraint, at)
                   : last_after(at, other_end(constraint, trail_[raise].node).second),
               trail_[raise].entry, own};
  }
}

// Propagates the node's earliest moment through one of its constraints.
std::optional<Network::Cycle> Network::apply(std::uint32_t entry, NodeId node,
                                             std::size_t first_raise) {
  const Constraint& constraint = entries_[entry].constraint;
  const Moment at = earliest(node);
  Raise raise{.node = node, .entry = entry, .cause = nodes_[node].last_raise};
  if (constraint.is_window) {
    if (constraint.period == 0 && last_in(constraint, at) < at) return trace(entry, raise.cause);
    raise.to = first_in(constraint, at);
    raise.dated = constraint.period == 0;
    if (raise.dated) raise.cause = kNone;
  } else if (constraint.from == constraint.to) {
    const bool holds = constraint.gap.least <= 0 && constraint.gap.most >= 0;
    return holds ? std::nullopt : std::optional(trace(entry, kNone));
  } else {
    const auto [other, gap] = other_end(constraint, node);
    if (gap.least <= -kUnbounded) return std::nullopt;
    raise.node = other;
    raise.to = start_of_unit(gap.unit, unit_number(gap.unit, at) + gap.least);
  }
  if (raise.to <= earliest(raise.node)) return std::nullopt;
  if (raise.cause != kNone) {
    raise.dated = trail_[raise.cause].dated;
    if (raise.cause >= first_raise) raise.laps = trail_[raise.cause].laps;
  }
  raise.laps += entry + 1 == entries_.size();
  if (raise.laps > kMostLaps || raise.to > kLastMoment) return trace(entry, raise.cause);
  if (const std::uint32_t ceiling = nodes_[raise.node].ceiling;
      ceiling != kNone && raise.to > ceilings_[ceiling].latest)
    return trace(entry, raise.cause, ceiling);
  raise.replaced = nodes_[raise.node].last_raise;
  nodes_[raise.node].last_raise = static_cast<std::uint32_t>(trail_.size());
  trail_.push_back(raise);
  return std::nullopt;
}

std::optional<Network::Cycle> Network::propagate(const Constraint& constraint, Reason reason) {
  const auto newest = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({constraint, reason});
  link(constraint.from, newest);
  if (constraint.to != constraint.from) link(constraint.to, newest);

  const std::size_t first = trail_.size();
  steps_left_ = std::max<std::int64_t>(steps_left_, 0) + kStepsForAConstraint;
  const std::int64_t steps_before = steps_left_;
  for (const NodeId node : {constraint.from, constraint.to}) {
    if (auto cycle = apply(newest, node, first)) return cycle;
  }
  // The trail doubles as the work queue, which makes the search breadth-first and the cycles short.
  for (std::size_t next = first; next < trail_.size(); ++next) {
    const NodeId node = trail_[next].node;
    for (const bool windows : {true, false}) {
      for (std::uint32_t n = nodes_[node].first_link; n != kNone; n = links_[n].next) {
        const std::uint32_t entry = links_[n].entry;
        if (nodes_[node].last_raise != next) break;
        if (--steps_left_ < 0) return std::nullopt;
        const Constraint& each = entries_[entry].constraint;
        if (each.is_window != windows) continue;
        auto cycle = apply(entry, node, first);
        if (!cycle) continue;
        if (each.is_window && each.period == 0 && steps_before - steps_left_ > kCostlySteps)
          learn_ceilings(entry, node);
        return cycle;
      }
    }
  }
  return std::nullopt;
}

void Network::roll_back(std::size_t raises) {
  for (; trail_.size() > raises; trail_.pop_back())
    nodes_[trail_.back().node].last_raise = trail_.back().replaced;
  const Constraint& constraint = entries_.back().constraint;
  if (constraint.to != constraint.from) unlink(constraint.to);
  unlink(constraint.from);
  entries_.pop_back();
}

std::optional<Network::Cycle> Network::add(const Constraint& constraint, Reason reason) {
  const std::size_t raises = trail_.size();
  auto cycle = propagate(constraint, reason);
  if (cycle || steps_left_ < 0) roll_back(raises);
  return cycle;
}

std::optional<Network::Cycle> Network::try_out(const Constraint& constraint, Reason reason) {
  const std::size_t raises = trail_.size();
  auto cycle = propagate(constraint, reason);
  roll_back(raises);
  return cycle;
}

std::vector<Limits> Network::limits() const {
  std::vector<Limits> limits(nodes_.size());
  std::vector<NodeId> queue;
  const auto lower = [&](NodeId node, Moment to) {
    if (to >= limits[node].latest.value_or(kLastMoment)) return;
    limits[node].latest = to;
    queue.push_back(node);
  };
  for (NodeId node = 0; node < limits.size(); ++node) {
    if (nodes_[node].last_raise != kNone && trail_[nodes_[node].last_raise].dated)
      limits[node].earliest = earliest(node);
  }
  for (const auto& [constraint, reason] : entries_) {
    if (constraint.is_window && constraint.period == 0)
      lower(constraint.to, last_in(constraint, kLastMoment));
  }
  // This terminates, because no latest moment can fall below the earliest moments, which are a
  // solution.
  for (std::size_t next = 0; next < queue.size();) {
    const NodeId node = queue[next++];
    for (std::uint32_t n = nodes_[node].first_link; n != kNone; n = links_[n].next) {
      const std::uint32_t entry = links_[n].entry;
      const Constraint& constraint = entries_[entry].constraint;
      const Moment at = *limits[node].latest;
      const auto [other, gap] = other_end(constraint, node);
      if (constraint.is_window) {
        lower(node, last_in(constraint, at));
      } else if (gap.most < kUnbounded) {
        lower(other, last_after(at, gap));
      }
    }
  }
  return limits;
}

std::vector<NodeId> renumber_nodes(std::span<Constraint> constraints) {
  std::vector<NodeId> old;
  old.reserve(2 * constraints.size());
  for (const Constraint& constraint : constraints)
    old.insert(old.end(), {constraint.from, constraint.to});
  std::ranges::sort(old);
  old.erase(std::ranges::unique(old).begin(), old.end());
  for (Constraint& constraint : constraints) {
    for (NodeId* node : {&constraint.from, &constraint.to})
      *node = static_cast<NodeId>(std::ranges::lower_bound(old, *node) - old.begin());
  }
  return old;
}

bool can_hold(std::span<const Constraint> constraints) {
  std::vector<Constraint> own(constraints.begin(), constraints.end());
  Network network(renumber_nodes(own).size(), own.size());
  return std::ranges::none_of(
      own, [&](const Constraint& each) { return network.add(each, 0).has_value(); });
}

}  // namespace thence
