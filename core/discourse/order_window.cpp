#include "discourse/order_window.h"

#include <algorithm>

namespace thence {

void OrderWindow::enter(EventId id, Interval bounds) {
  for (Node& node : nodes_) {
    node.not_later &= ~bit(id);
    node.earlier &= ~bit(id);
  }
  nodes_[slot(id)] = {.not_later = bit(id), .bounds = bounds};
}

std::optional<Order> OrderWindow::order(EventId a, EventId b) const {
  const Node& first = nodes_[slot(a)];
  const Node& second = nodes_[slot(b)];
  if (second.earlier & bit(a)) return Order::kBefore;
  if (first.earlier & bit(b)) return Order::kAfter;
  if ((second.not_later & bit(a)) && (first.not_later & bit(b))) return Order::kEqual;
  return std::nullopt;
}

bool OrderWindow::add(EventId a, EventId b, Order wanted) {
  if (const std::optional<Order> known = order(a, b)) return known == wanted;
  if (wanted == Order::kAfter) std::swap(a, b);
  const bool equal = wanted == Order::kEqual;
  const auto may_precede = [&](EventId x, EventId y) { return bounds(x).start < bounds(y).end; };
  if (!may_precede(a, b) || (equal && !may_precede(b, a))) return false;
  precede(a, b, !equal);
  if (equal) precede(b, a, false);
  return true;
}

void OrderWindow::renumber(EventId from, EventId to) {
  const std::size_t shift = (kSlots + slot(to) - slot(from)) % kSlots;
  const auto rotated = [&](std::uint32_t slots) {
    return (slots << shift | slots >> (kSlots - shift)) & ((1U << kSlots) - 1);
  };
  const std::array<Node, kSlots> before = nodes_;
  for (std::size_t n = 0; n < kSlots; ++n) {
    nodes_[(n + shift) % kSlots] = {rotated(before[n].not_later), rotated(before[n].earlier),
                                    before[n].bounds};
  }
}

void OrderWindow::precede(EventId a, EventId b, bool strictly) {
  const Node first = nodes_[slot(a)];
  const std::int64_t latest = bounds(b).end;
  for (std::size_t n = 0; n < kSlots; ++n) {
    Node& node = nodes_[n];
    if (node.not_later & bit(b)) {
      node.earlier |= strictly || (node.earlier & bit(b)) ? first.not_later : first.earlier;
      node.not_later |= first.not_later;
      node.bounds.start = std::max(node.bounds.start, first.bounds.start);
    }
    if (first.not_later & (1U << n)) node.bounds.end = std::min(node.bounds.end, latest);
  }
}

}  // namespace thence
