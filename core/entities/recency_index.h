// An index from hashed keys to entities, most recent first. A lookup returns only the latest few,
// so it costs the same with ten thousand namesakes as with ten.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "entities/entities.h"

namespace thence {

// A short list of entities, without duplicates.
class RecentEntities {
 public:
  static constexpr std::size_t kCapacity = 14;

  const EntityId* begin() const { return ids_.data(); }
  const EntityId* end() const { return ids_.data() + size_; }
  std::size_t size() const { return size_; }
  EntityId operator[](std::size_t n) const { return ids_[n]; }
  // If the list is full, its last entity is dropped.
  void move_to_front(EntityId);
  void push_back(EntityId);

 private:
  std::array<EntityId, kCapacity> ids_{};
  std::size_t size_ = 0;
};

class RecencyIndex {
 public:
  void add(std::uint32_t key, EntityId);
  // Appends the entities of the key.
  void find(std::uint32_t key, RecentEntities&) const;

 private:
  static constexpr std::uint32_t kNone = 0;
  static constexpr int kDepth = 6;

  struct Slot {
    std::uint32_t key = 0;
    std::uint32_t first = kNone;
  };
  struct Node {
    EntityId entity = 0;
    std::uint32_t next = kNone;
  };

  std::size_t slot_of(std::uint32_t key) const;
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(64);  // Open addressing, a power of two in size.
  std::size_t used_ = 0;
  std::vector<Node> nodes_{Node()};  // Index 0 is kNone, and is never used.
};

}  // namespace thence
