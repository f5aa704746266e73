// A hash table from keys to short lists of uses. A book has tens of thousands of keys, and most
// have one use, which lies in the key's own slot. That takes half the memory of an
// std::unordered_map of vectors, and one cache miss to find.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "entities/bookmarks.h"

namespace thence {

// A chunk of sentences has read or written a key, and left this version of its value.
struct KeyUse {
  Bookmark chunk = 0;
  std::uint32_t version = 0;
};

class UseTable {
 public:
  using Key = std::uint64_t;

  // The span lasts until the next `insert` or `erase`.
  std::span<const KeyUse> find(Key key) const {
    const Slot& slot = slots_[slot_of(key)];
    if (slot.use.chunk == kSeveral) return lists_[slot.use.version];
    return {&slot.use, slot.use.chunk == kEmpty ? 0U : 1U};
  }
  std::span<KeyUse> find(Key key) {
    const std::span<const KeyUse> uses = std::as_const(*this).find(key);
    return {const_cast<KeyUse*>(uses.data()), uses.size()};
  }
  // `place` is a position among the key's uses.
  KeyUse& insert(Key, std::size_t place, KeyUse);
  void erase(Key, std::size_t place);
  void prefetch(Key key) const { __builtin_prefetch(&slots_[home_of(key)]); }

 private:
  // In place of a chunk. With kSeveral, the version is an index into `lists_`.
  static constexpr Bookmark kEmpty = -1U;
  static constexpr Bookmark kSeveral = -2U;

  struct Slot {
    Key key = 0;
    KeyUse use{kEmpty};
  };

  std::size_t home_of(Key key) const { return (key * 0x9E3779B97F4A7C15U) >> (64 - bits_); }
  std::size_t after(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }
  std::size_t slot_of(Key key) const {
    std::size_t at = home_of(key);
    while (slots_[at].use.chunk != kEmpty && slots_[at].key != key) at = after(at);
    return at;
  }
  void grow();

  int bits_ = 4;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << bits_);  // Linear probing.
  std::size_t keys_ = 0;
  std::vector<std::vector<KeyUse>> lists_;
  std::vector<std::uint32_t> free_lists_;
};

}  // namespace thence
