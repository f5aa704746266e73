// Short lists of entities, most recent first. Their size is fixed, so a lookup costs the same with
// ten thousand namesakes as with ten.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "entities/entities.h"

namespace thence {

// It holds no duplicates.
template <std::size_t kCapacity>
class EntityList {
 public:
  const EntityId* begin() const { return ids_.data(); }
  const EntityId* end() const { return ids_.data() + size_; }
  std::size_t size() const { return size_; }
  EntityId operator[](std::size_t n) const { return ids_[n]; }

  // If the list is full, its last entity is dropped. Returns how many others have moved back.
  std::size_t move_to_front(EntityId id) {
    EntityId carried = id;
    for (std::size_t n = 0; n < size_; ++n) {
      std::swap(carried, ids_[n]);
      if (carried == id) return n;
    }
    if (size_ < kCapacity) ids_[size_++] = carried;
    return size_ - 1;
  }
  void push_back(EntityId id) {
    if (size_ < kCapacity && std::find(begin(), end(), id) == end()) ids_[size_++] = id;
  }
  void pop_back() { ids_[--size_] = 0; }

  friend bool operator==(const EntityList&, const EntityList&) = default;

 private:
  std::array<EntityId, kCapacity> ids_{};
  std::uint32_t size_ = 0;
};

inline constexpr std::size_t kMostRecentEntities = 14;
using RecentEntities = EntityList<kMostRecentEntities>;

// An entity stays recent for this many sentences after a mention.
inline constexpr std::uint32_t kRecentSentences = 40;

// The entities that the last sentences have mentioned.
class RecentMentions {
 public:
  const RecentEntities& entities() const { return entities_; }

  void add(EntityId id) {
    for (std::size_t n = entities_.move_to_front(id); n > 0; --n) ages_[n] = ages_[n - 1];
    ages_[0] = 0;
  }
  // An entity that is listed stays for longer, in its place.
  void keep(EntityId id) {
    const EntityId* found = std::ranges::find(entities_, id);
    if (found != entities_.end()) ages_[found - entities_.begin()] = 0;
  }
  void next_sentence() {
    for (std::size_t n = 0; n < entities_.size(); ++n)
      ages_[n] += ages_[n] <= kRecentSentences ? 1 : 0;
    while (entities_.size() > 0 && ages_[entities_.size() - 1] > kRecentSentences) {
      entities_.pop_back();
      ages_[entities_.size()] = 0;
    }
  }

  friend bool operator==(const RecentMentions&, const RecentMentions&) = default;

 private:
  RecentEntities entities_;
  std::array<std::uint8_t, kMostRecentEntities> ages_{};  // In sentences.
};

}  // namespace thence
