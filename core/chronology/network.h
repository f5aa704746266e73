// A simple temporal network that explains its conflicts. It knows nodes, constraints and the
// numbers that stand for their reasons, and no English.
//
// It keeps the earliest moment of each node, and raises these until every constraint holds. Each
// constraint is monotone, so if any solution exists the earliest moments are one. A date is a bound
// on its own node: a shared origin would join the whole text into one component. Each raise records
// its cause, and a conflict is read off that trail.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "calendar/extent.h"

namespace thence {

using NodeId = std::uint32_t;

// `to` lies `gap` after `from`. Where the two are one node it is a window: the number of the unit
// that holds the node lies in `gap`, or does so give or take a multiple of `period`, as "a Monday"
// and "5 March" do.
struct Constraint {
  NodeId from = 0;
  NodeId to = 0;
  Extent gap;
  std::int64_t period = 0;
  bool is_window = false;

  friend constexpr bool operator==(const Constraint&, const Constraint&) = default;
};

// The first and last moment that a node can have, as far as some date bounds it.
struct Limits {
  std::optional<Moment> earliest;
  std::optional<Moment> latest;

  friend bool operator==(const Limits&, const Limits&) = default;
};

class Network {
 public:
  using Reason = std::uint32_t;
  // The reasons of constraints that cannot all hold, in rising order.
  using Cycle = std::vector<Reason>;

  explicit Network(std::size_t nodes);

  // Accepts the constraint, or leaves the network as it was and says why it cannot.
  std::optional<Cycle> add(const Constraint&, Reason);
  // The same answer, but nothing is accepted.
  std::optional<Cycle> try_out(const Constraint&, Reason);

  std::vector<Limits> limits() const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Entry {
    Constraint constraint;
    Reason reason = 0;
  };
  struct Raise {
    NodeId node = 0;
    Moment to = 0;
    std::uint32_t entry = kNone;     // The constraint that called for it.
    std::uint32_t cause = kNone;     // The raise that the constraint passed on.
    std::uint32_t replaced = kNone;  // The node's raise before this.
    std::uint32_t laps = 0;          // How often its chain has run through the newest constraint.
    bool dated = false;              // Its chain starts at a date.
  };

  Moment earliest(NodeId) const;
  std::optional<Cycle> propagate(const Constraint&, Reason);
  std::optional<Cycle> apply(std::uint32_t entry, NodeId, std::size_t first_raise);
  Cycle trace(std::uint32_t entry, std::uint32_t raise) const;
  void take_back(std::size_t raises);

  std::vector<Entry> entries_;
  std::vector<std::vector<std::uint32_t>> touching_;  // Each node's entries.
  std::vector<Raise> trail_;
  std::vector<std::uint32_t> last_raise_;  // For each node.
};

// Whether all of them can hold. Their nodes may have any numbers.
bool can_hold(std::span<const Constraint>);

// Numbers the nodes from 0, in the order that they come. Returns what each was.
std::vector<NodeId> renumber_nodes(std::span<Constraint>);

}  // namespace thence
