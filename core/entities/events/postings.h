// An inverted index from keys to mentions of events, each key's in reading order. It holds the
// mentions by bookmark, so an edit renumbers none of it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "entities/bookmarks.h"

namespace thence {

using EventMentionId = std::uint32_t;

struct Posting {
  std::uint32_t key = 0;
  Bookmark mention = 0;
};

// Each call takes the bookmarks that give the mentions' ids.
class Postings {
 public:
  using Iterator = std::span<const Posting>::iterator;

  // A sorted list that holds all the postings of a key, among others, and a place in it.
  struct Found {
    std::span<const Posting> list;
    Iterator at;
  };

  void add(std::vector<Posting>, const Bookmarks&);
  // The postings must be there.
  void remove(std::vector<Posting>, const Bookmarks&);
  // Finds the key's first posting from this mention on, or the place where that would be.
  Found find(std::uint32_t key, EventMentionId, const Bookmarks&) const;

 private:
  // The keys are hashes. Their top bits choose a shard, so that a change moves few postings.
  static constexpr int kShardBits = 7;

  static std::size_t shard_of(Posting posting) { return posting.key >> (32 - kShardBits); }
  void change(std::vector<Posting>, const Bookmarks&, bool adds);

  std::array<std::vector<Posting>, 1 << kShardBits> shards_;
};

}  // namespace thence
