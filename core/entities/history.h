// A map that keeps its past. A document is processed in chunks, and each key lists the chunks that
// read or wrote it, with the value that each left behind. So any chunk can be run again against the
// values at its own place, and where it leaves another value, the key's next user is known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "entities/bookmarks.h"

namespace thence {

// A key that nobody has written has the value `Value()`.
template <typename Value>
class History {
 public:
  using Key = std::uint64_t;
  using Version = std::uint32_t;

  struct Use {
    Bookmark chunk = 0;
    Version version = 0;  // The value after the chunk.
  };
  struct Cell {
    std::vector<Use> uses;                // In reading order.
    std::optional<std::uint32_t> access;  // Into `accesses_`, while the running chunk uses it.
  };
  // The keys that one chunk has used.
  using Footprint = std::vector<std::pair<const Key, Cell>*>;

  // `starts` gives the position of each chunk, and must outlive this.
  explicit History(const Bookmarks& starts) : starts_(starts) {}
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  void begin(Bookmark chunk) { chunk_ = chunk; }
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
    for (auto* entry : footprint) {
      if (!entry->second.access) withdraw(*entry, changed);
    }
    footprint.resize(accesses_.size());
    for (std::size_t n = 0; n < accesses_.size(); ++n) {
      footprint[n] = accesses_[n].entry;
      record(accesses_[n], changed);
    }
    accesses_.clear();
  }

  // Hands a chunk's uses to a later chunk. No chunk between the two may have any.
  void merge(Bookmark from, const Footprint& given, Bookmark into, Footprint& footprint) {
    for (auto* entry : given) {
      std::vector<Use>& uses = entry->second.uses;
      const auto use = place_of(from, uses);
      if (chunk_at(use + 1, uses) == into) {
        release(use->version);
        uses.erase(use);
      } else {
        use->chunk = into;
        footprint.push_back(entry);
      }
    }
  }

  // The value at the end of the document.
  const Value& last(Key key) const {
    const std::span<const Use> all = uses(key);
    return versions_[all.empty() ? 0 : all.back().version].value;
  }
  std::span<const Use> uses(Key key) const {
    const auto found = cells_.find(key);
    return found == cells_.end() ? std::span<const Use>() : found->second.uses;
  }

 private:
  using Entry = std::pair<const Key, Cell>;
  using UseIterator = typename std::vector<Use>::iterator;

  struct SharedValue {
    Value value;
    std::uint32_t holders = 1;
  };
  struct Access {
    Entry* entry = nullptr;
    std::uint32_t place = 0;  // Of the running chunk, among the key's uses.
    Version version = 0;
  };

  UseIterator place_of(Bookmark chunk, std::vector<Use>& uses) const {
    const auto start_of = [&](Use use) { return starts_[use.chunk]; };
    if (uses.empty() || start_of(uses.back()) < starts_[chunk]) return uses.end();
    return std::ranges::lower_bound(uses, starts_[chunk], {}, start_of);
  }
  static std::optional<Bookmark> chunk_at(UseIterator use, std::vector<Use>& uses) {
    return use == uses.end() ? std::nullopt : std::optional(use->chunk);
  }
  static Version version_before(UseIterator use, std::vector<Use>& uses) {
    return use == uses.begin() ? 0 : std::prev(use)->version;
  }
  bool differ(Version a, Version b) const {
    return a != b && versions_[a].value != versions_[b].value;
  }

  Access& access(Key key) {
    Entry& entry = *cells_.try_emplace(key).first;
    auto& [uses, access] = entry.second;
    if (!access) {
      access = accesses_.size();
      const auto use = place_of(chunk_, uses);
      accesses_.push_back({&entry, static_cast<std::uint32_t>(use - uses.begin()),
                           hold(version_before(use, uses))});
    }
    return accesses_[*access];
  }

  template <typename Changed>
  void record(Access access, const Changed& changed) {
    auto& [key, cell] = *access.entry;
    cell.access.reset();
    auto use = cell.uses.begin() + access.place;
    if (chunk_at(use, cell.uses) != chunk_)
      use = cell.uses.insert(use, {chunk_, hold(version_before(use, cell.uses))});
    if (differ(use->version, access.version)) {
      std::swap(use->version, access.version);
      changed(key, chunk_at(use + 1, cell.uses));
    }
    release(access.version);
  }

  template <typename Changed>
  void withdraw(Entry& entry, const Changed& changed) {
    const Key key = entry.first;
    std::vector<Use>& uses = entry.second.uses;
    const auto use = place_of(chunk_, uses);
    if (differ(use->version, version_before(use, uses))) changed(key, chunk_at(use + 1, uses));
    release(use->version);
    uses.erase(use);
    if (uses.empty()) cells_.erase(key);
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
  std::unordered_map<Key, Cell> cells_;
  std::deque<SharedValue> versions_{SharedValue()};  // The first is `Value()`, and is never freed.
  std::vector<Version> free_;
  Bookmark chunk_ = 0;
  std::vector<Access> accesses_;
};

}  // namespace thence
