#include "entities/recency_index.h"

#include <algorithm>
#include <utility>

namespace thence {

void RecentEntities::move_to_front(EntityId id) {
  EntityId carried = id;
  for (std::size_t n = 0; n < size_; ++n) {
    std::swap(carried, ids_[n]);
    if (carried == id) return;
  }
  if (size_ < kCapacity) ids_[size_++] = carried;
}

void RecentEntities::push_back(EntityId id) {
  if (size_ < kCapacity && std::find(begin(), end(), id) == end()) ids_[size_++] = id;
}

std::size_t RecencyIndex::slot_of(std::uint32_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = (key ^ (key >> 15)) & mask;
  while (slots_[at].first != kNone && slots_[at].key != key) at = (at + 1) & mask;
  return at;
}

void RecencyIndex::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.first != kNone) slots_[slot_of(slot.key)] = slot;
  }
}

void RecencyIndex::add(std::uint32_t key, EntityId entity) {
  if (2 * used_ >= slots_.size()) grow();
  Slot& slot = slots_[slot_of(key)];
  if (slot.first == kNone) ++used_;
  slot.key = key;
  std::uint32_t* link = &slot.first;
  for (int depth = 0; depth < kDepth && *link != kNone; ++depth, link = &nodes_[*link].next) {
    const std::uint32_t node = *link;
    if (nodes_[node].entity != entity) continue;
    *link = nodes_[node].next;
    nodes_[node].next = std::exchange(slot.first, node);
    return;
  }
  nodes_.push_back({entity, slot.first});
  slot.first = static_cast<std::uint32_t>(nodes_.size() - 1);
}

void RecencyIndex::find(std::uint32_t key, RecentEntities& found) const {
  std::uint32_t node = slots_[slot_of(key)].first;
  for (int depth = 0; depth < kDepth && node != kNone; ++depth, node = nodes_[node].next) {
    found.push_back(nodes_[node].entity);
  }
}

}  // namespace thence
