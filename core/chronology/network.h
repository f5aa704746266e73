// A simple temporal network that explains its conflicts. It knows nodes, constraints and an opaque
// reason for each, and no English. It keeps the earliest moment of each node, and raises these
// until every constraint holds. Constraints are monotone, so if any solution exists, the earliest
// moments are one. A date is a bound on its own node, because an edge from a shared origin would
// join the whole text into one component. Each raise records its cause, and a conflict is found by
// following the causes back.
//
// One constraint can raise every node, so the work is rationed to keep the total linear. Only a
// network with thousands of linked constraints can run short.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "calendar/extent.h"

namespace thence {

using NodeId = std::uint32_t;

// `to` lies `gap` after `from`. A window instead bounds one node on the calendar: the number of the
// unit (second, day, …) that holds the node lies in `gap`. With a `period` the window recurs, as "a
// Monday" and "5 March" do.
struct Constraint {
  NodeId from = 0;
  NodeId to = 0;
  Extent gap;
  std::int64_t period = 0;
  bool is_window = false;

  friend constexpr bool operator==(const Constraint&, const Constraint&) = default;
};

// The first and last moment that a node can have. Each is unset if no date bounds that side.
struct Limits {
  std::optional<Moment> earliest;
  std::optional<Moment> latest;

  friend bool operator==(const Limits&, const Limits&) = default;
};

class Network {
 public:
  using Reason = std::uint32_t;
  // The reasons of constraints that cannot all hold, sorted.
  using Cycle = std::vector<Reason>;

  // It makes room for so many constraints, but may be given more.
  explicit Network(std::size_t nodes, std::size_t constraints = 0);

  // Adds the constraint. If it cannot hold, leaves the network unchanged and returns the conflict.
  // One that needs more steps than are left is not added, and has no conflict.
  std::optional<Cycle> add(const Constraint&, Reason);
  // Returns what `add` would, but never changes the network.
  std::optional<Cycle> try_out(const Constraint&, Reason);

  std::vector<Limits> limits() const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Entry {
    Constraint constraint;
    Reason reason = 0;
  };
  // The entries that involve a node are a doubly linked list, oldest first. A list of its own for
  // each node would cost more in allocations than all the solving.
  struct Link {
    std::uint32_t entry = 0;
    std::uint32_t previous = kNone;
    std::uint32_t next = kNone;
  };
  struct Node {
    std::uint32_t first_link = kNone;
    std::uint32_t last_link = kNone;
    std::uint32_t last_raise = kNone;
    std::uint32_t ceiling = kNone;
  };
  // A node's latest moment, learnt from a conflict that was costly to find. With it, the next wrong
  // age of a person fails at the birth, and does not first raise every event of the life.
  struct Ceiling {
    Moment latest = 0;
    std::uint32_t entry = 0;     // The constraint that sets it.
    std::uint32_t from = kNone;  // The ceiling that it follows from. None for a date.
  };
  struct Raise {
    NodeId node = 0;
    Moment to = 0;
    std::uint32_t entry = kNone;     // The constraint that forced this raise.
    std::uint32_t cause = kNone;     // The earlier raise that it was propagated from.
    std::uint32_t replaced = kNone;  // The same node's previous raise.
    std::uint32_t laps = 0;          // How often its causes pass through the newest constraint.
    bool dated = false;              // Its chain of causes starts at a date.
  };

  Moment earliest(NodeId) const;
  void link(NodeId, std::uint32_t entry);
  void unlink(NodeId);
  std::optional<Cycle> propagate(const Constraint&, Reason);
  std::optional<Cycle> apply(std::uint32_t entry, NodeId, std::size_t first_raise);
  Cycle trace(std::uint32_t entry, std::uint32_t raise, std::uint32_t ceiling = kNone) const;
  void learn_ceilings(std::uint32_t window, NodeId);
  void roll_back(std::size_t raises);

  std::vector<Entry> entries_;
  std::vector<Link> links_;
  std::vector<Node> nodes_;
  std::vector<Raise> trail_;
  std::vector<Ceiling> ceilings_;
  std::int64_t steps_left_;
};

// Whether the constraints can all hold. Their nodes need not be numbered from 0.
bool can_hold(std::span<const Constraint>);

// Renumbers the nodes from 0. Returns the old number of each.
std::vector<NodeId> renumber_nodes(std::span<Constraint>);

}  // namespace thence
