#include "entities/use_table.h"

namespace thence {

void UseTable::grow() {
  ++bits_;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.use.chunk != kEmpty) slots_[slot_of(slot.key)] = slot;
  }
}

KeyUse& UseTable::insert(Key key, std::size_t place, KeyUse use) {
  if (4 * keys_ >= 3 * slots_.size()) grow();
  Slot& slot = slots_[slot_of(key)];
  if (slot.use.chunk == kEmpty) {
    ++keys_;
    slot = {key, use};
    return slot.use;
  }
  if (slot.use.chunk != kSeveral) {
    if (free_lists_.empty()) {
      free_lists_.push_back(static_cast<std::uint32_t>(lists_.size()));
      lists_.emplace_back().reserve(3);
    }
    lists_[free_lists_.back()] = {slot.use};
    slot.use = {kSeveral, free_lists_.back()};
    free_lists_.pop_back();
  }
  std::vector<KeyUse>& list = lists_[slot.use.version];
  return *list.insert(list.begin() + static_cast<std::ptrdiff_t>(place), use);
}

void UseTable::erase(Key key, std::size_t place) {
  std::size_t at = slot_of(key);
  if (KeyUse& use = slots_[at].use; use.chunk == kSeveral) {
    std::vector<KeyUse>& list = lists_[use.version];
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(place));
    if (list.size() == 1) free_lists_.push_back(std::exchange(use, list[0]).version);
    return;
  }
  --keys_;
  slots_[at] = {};
  // The keys that follow may have probed past this slot.
  for (at = after(at); slots_[at].use.chunk != kEmpty; at = after(at)) {
    const Slot moved = std::exchange(slots_[at], {});
    slots_[slot_of(moved.key)] = moved;
  }
}

}  // namespace thence
