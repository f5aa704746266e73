// A map that keeps its past. A document is processed in chunks, and each key lists the chunks that
// read or wrote it, with the value that each left behind. So any chunk can be run again against the
// values at its own place, and where it leaves another value, the key's next user is known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "entities/use_table.h"

namespace thence {

// A key that nobody has written has the value `Value()`.
template <typename Value>
class History {
 public:
  using Key = UseTable::Key;
  // The keys that one chunk has used.
  using Footprint = std::vector<Key>;

  // `starts` gives the position of each chunk, and must outlive this.
  explicit History(const Bookmarks& starts) : starts_(starts) {}

  // Starts a run of a chunk. The footprint is that of its last run.
  void begin(Bookmark chunk, const Footprint& footprint) {
    chunk_ = chunk;
    // It will mostly use the same keys. Their slots, lists and values are seldom in the CPU cache,
    // and a pass for each lets the misses overlap.
    for (const Key key : footprint) table_.prefetch(key);
    for (const Key key : footprint) __builtin_prefetch(uses(key).data());
    for (const Key key : footprint) {
      const Place place = place_of(key, chunk);
      for (const Version version : {place.version_before(), place.use().version}) {
        __builtin_prefetch(&versions_[version].value);
        __builtin_prefetch(&versions_[version].holders);
      }
    }
  }
  // The reference lasts until `commit`, but may not show a later `write`.
  const Value& read(Key key) { return versions_[access(key).version].value; }
  Value& write(Key key) {
    Version& version = access(key).version;
    if (versions_[version].holders > 1) release(std::exchange(version, copy_of(version)));
    return versions_[version].value;
  }
  // Replaces the chunk's last run with this one. For each key that it now leaves with another
  // value, calls `changed(key, next)` with the next chunk that uses the key, if any.
  template <typename Changed>
  void commit(Footprint& footprint, const Changed& changed) {
    for (const Key key : footprint) {
      const Place place = place_of(key, chunk_);
      const Version old = place.use().version;
      if (is_open(old)) continue;
      if (differ(old, place.version_before())) changed(key, place.chunk_at(1));
      release(old);
      table_.erase(key, place.index);
    }
    footprint.resize(accesses_.size());
    std::ranges::transform(accesses_, footprint.begin(), &Access::key);
    for (auto [key, old, version, index] : accesses_) {
      const Place place{table_.find(key), index};
      const bool has_changed = differ(old, version);
      place.use().version = has_changed ? version : old;
      release(has_changed ? old : version);
      if (has_changed) changed(key, place.chunk_at(1));
    }
    accesses_.clear();
  }

  // Hands a chunk's uses to a later chunk. No chunk between the two may have any.
  void merge(Bookmark from, const Footprint& given, Bookmark into, Footprint& footprint) {
    for (const Key key : given) {
      const Place place = place_of(key, from);
      if (place.chunk_at(1) == into) {
        release(place.use().version);
        table_.erase(key, place.index);
      } else {
        place.use().chunk = into;
        footprint.push_back(key);
      }
    }
  }

  // In reading order.
  std::span<const KeyUse> uses(Key key) const { return table_.find(key); }
  // The value at the end of the document.
  const Value& last(Key key) const {
    const std::span<const KeyUse> all = uses(key);
    return versions_[all.empty() ? 0 : all.back().version].value;
  }

 private:
  using Version = std::uint32_t;
  // While a chunk runs, its use of a key holds this plus an index into `accesses_`.
  static constexpr Version kOpen = 1U << 31;

  struct SharedValue {
    Value value;
    std::uint32_t holders = 1;
  };
  struct Access {
    Key key = 0;
    Version old = 0;  // What the later chunks have seen.
    Version version = 0;
    std::size_t index = 0;  // Among the key's uses.
  };
  // Where a chunk's use of a key is, or would be.
  struct Place {
    std::span<KeyUse> uses;
    std::size_t index = 0;

    KeyUse& use() const { return uses[index]; }
    Version version_before() const { return index == 0 ? 0 : uses[index - 1].version; }
    std::optional<Bookmark> chunk_at(std::size_t ahead) const {
      return index + ahead < uses.size() ? std::optional(uses[index + ahead].chunk) : std::nullopt;
    }
  };

  static bool is_open(Version version) { return version >= kOpen; }
  bool differ(Version a, Version b) const {
    return a != b && versions_[a].value != versions_[b].value;
  }

  Place place_of(Key key, Bookmark chunk) {
    const std::span<KeyUse> uses = table_.find(key);
    const auto start_of = [&](KeyUse use) { return starts_[use.chunk]; };
    // A first reading only ever appends.
    if (uses.empty() || start_of(uses.back()) < starts_[chunk]) return {uses, uses.size()};
    if (uses.back().chunk == chunk) return {uses, uses.size() - 1};
    const auto use = std::ranges::lower_bound(uses, starts_[chunk], {}, start_of);
    return {uses, static_cast<std::size_t>(use - uses.begin())};
  }

  Access& access(Key key) {
    const Place place = place_of(key, chunk_);
    const Version before = place.version_before();
    KeyUse& use = place.chunk_at(0) == chunk_
                      ? place.use()
                      : table_.insert(key, place.index, {chunk_, hold(before)});
    if (!is_open(use.version)) {
      accesses_.push_back({key, use.version, hold(before), place.index});
      use.version = kOpen + static_cast<Version>(accesses_.size() - 1);
    }
    return accesses_[use.version - kOpen];
  }

  Version copy_of(Version version) {
    if (free_.empty()) {
      versions_.push_back({versions_[version].value});
      return static_cast<Version>(versions_.size() - 1);
    }
    const Version copy = free_.back();
    free_.pop_back();
    versions_[copy] = {versions_[version].value};
    return copy;
  }
  Version hold(Version version) {
    ++versions_[version].holders;
    return version;
  }
  void release(Version version) {
    if (--versions_[version].holders == 0) free_.push_back(version);
  }

  const Bookmarks& starts_;
  UseTable table_;
  std::deque<SharedValue> versions_{SharedValue()};  // The first is `Value()`, and is never freed.
  std::vector<Version> free_;
  Bookmark chunk_ = 0;
  std::vector<Access> accesses_;
};

}  // namespace thence
