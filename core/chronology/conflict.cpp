#include "chronology/conflict.h"

#include <algorithm>

namespace thence {
namespace {

// The main fact's constraint comes last.
std::vector<Constraint> constraints_of(const Conflict& conflict) {
  std::vector<Constraint> constraints = constraints_without(conflict, conflict.main_fact());
  constraints.push_back(conflict.main_fact().constraint);
  return constraints;
}

// Binary search for the first number from `low` to `high` that passes a monotone test.
template <typename Test>
std::int64_t first_passing(std::int64_t low, std::int64_t high, const Test& passes) {
  while (low < high) {
    const std::int64_t middle = low + (high - low) / 2;
    if (passes(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

std::optional<Extent> implied_gap(const Conflict& conflict, Unit unit) {
  std::vector<Constraint> constraints = constraints_of(conflict);
  const bool backwards = constraints.back().gap.most <= 0 && constraints.back().gap.least < 0;
  if (backwards) std::swap(constraints.back().from, constraints.back().to);
  const auto allows = [&](std::int64_t least, std::int64_t most) {
    constraints.back().gap = {unit, least, most};
    return can_hold(constraints);
  };
  constexpr Moment kFar = Moment{8000} * 365 * 86400;
  const std::int64_t far = unit_number(unit, kFar) - unit_number(unit, 0);
  const bool open_below = allows(-kUnbounded, -far);
  const bool open_above = allows(far, kUnbounded);
  const bool recurs =
      std::ranges::any_of(constraints, [](const Constraint& each) { return each.period > 0; });
  if (open_below && open_above && !recurs) return std::nullopt;

  Extent gap{unit, -kUnbounded, kUnbounded};
  if (open_below && recurs) {
    gap.least = gap.most =
        first_passing(0, far, [&](std::int64_t most) { return allows(0, most); });
    // Extend the gap for as long as the next value is allowed too.
    for (std::int64_t step = 1; step < far && allows(gap.most + step, gap.most + step);) {
      gap.most += step;
      if (unit == Unit::kSecond || gap.most - gap.least > kDatesInYear) break;
    }
  } else {
    if (!open_below)
      gap.least =
          first_passing(-far, far, [&](std::int64_t most) { return allows(-kUnbounded, most); });
    if (!open_above)
      gap.most = first_passing(-far, far,
                               [&](std::int64_t least) { return !allows(least + 1, kUnbounded); });
  }
  return backwards ? gap.reversed() : gap;
}

std::vector<Constraint> constraints_without(const Conflict& conflict, const PlacedFact& left_out) {
  std::vector<Constraint> constraints;
  constraints.reserve(conflict.facts.size());
  for (const PlacedFact& fact : conflict.facts) {
    if (&fact != &left_out) constraints.push_back(fact.constraint);
  }
  return constraints;
}

Limits limits_without(const Conflict& conflict, const PlacedFact& left_out, NodeId node) {
  std::vector<Constraint> constraints = constraints_without(conflict, left_out);
  const std::vector<NodeId> nodes = renumber_nodes(constraints);
  const auto found = std::ranges::find(nodes, node);
  if (found == nodes.end()) return {};
  Network network(nodes.size(), constraints.size());
  for (const Constraint& constraint : constraints) network.add(constraint, 0);
  return network.limits()[found - nodes.begin()];
}

Limits implied_limits(const Conflict& conflict, NodeId node) {
  return limits_without(conflict, conflict.main_fact(), node);
}

bool is_resolved_by(const Conflict& conflict, NodeId time, std::span<const Constraint> windows,
                    Extent gap) {
  std::vector<Constraint> constraints = constraints_of(conflict);
  constraints.back().gap = gap;
  std::erase_if(constraints,
                [&](const Constraint& each) { return each.is_window && each.to == time; });
  constraints.insert(constraints.end(), windows.begin(), windows.end());
  return can_hold(constraints);
}

}  // namespace thence
