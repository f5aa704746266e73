// A partial order of the starts of the last few events, closed under transitivity. Paths through
// events that have left the window stay in force, so links that are accepted here never form a
// cycle anywhere in the document, nor contradict the calendar.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "discourse/event.h"
#include "discourse/sequence.h"

namespace thence {

inline constexpr Interval kAnyTime{std::numeric_limits<std::int64_t>::min(),
                                   std::numeric_limits<std::int64_t>::max()};

class OrderWindow {
 public:
  // Events enter one after another, forwards or backwards. The one that entered kEventReach + 1
  // steps ago leaves. The event starts somewhere in `bounds`.
  void enter(EventId, Interval bounds);

  // Accepts "`a` is `order` `b`" unless that contradicts what is known.
  bool add(EventId a, EventId b, Order);

  std::optional<Order> order(EventId a, EventId b) const;
  Interval bounds(EventId id) const { return nodes_[slot(id)].bounds; }

  // Shifts the ids of all its events by as much as takes `from` to `to`.
  void renumber(EventId from, EventId to);

  friend bool operator==(const OrderWindow&, const OrderWindow&) = default;

 private:
  static constexpr std::size_t kSlots = kEventReach + 1;

  // Sets of slots.
  struct Node {
    std::uint32_t not_later = 0;
    std::uint32_t earlier = 0;
    Interval bounds;

    friend bool operator==(const Node&, const Node&) = default;
  };

  static std::size_t slot(EventId id) { return id % kSlots; }
  static std::uint32_t bit(EventId id) { return 1U << slot(id); }

  void precede(EventId a, EventId b, bool strictly);

  std::array<Node, kSlots> nodes_{};
};

}  // namespace thence
