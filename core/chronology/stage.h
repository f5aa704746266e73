// The chronology is built in stages. A stage visits each sentence on its own, and may read only
// what earlier stages have stored. So any sentence can be visited again alone, after an edit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace thence {

enum class Stage : std::uint8_t {
  kTimes,
  kEventSpans,
  kStatedFacts,
  kEventLinks,
  kEventAnaphora,
  kUnanchoredLengths,
  kPeople,
  kDeeds,
  kDeedsOfTheDead,
  kJoins,
};

inline constexpr std::size_t kStages = static_cast<std::size_t>(Stage::kJoins) + 1;

// What the stages have stored for one sentence, in the order of the stages.
template <typename Item>
class StagedList {
 public:
  struct Entry {
    Item item;
    Stage stage = Stage::kTimes;
  };

  std::span<const Entry> all() const { return entries_; }
  std::span<const Entry> of(Stage stage) const {
    return std::ranges::equal_range(entries_, stage, {}, &Entry::stage);
  }

  void replace(Stage stage, std::span<const Item> items) {
    const std::span<const Entry> old = of(stage);
    const std::ptrdiff_t start = old.data() - entries_.data();
    if (old.size() != items.size()) {
      entries_.erase(entries_.begin() + start, entries_.begin() + start + std::ssize(old));
      entries_.reserve(entries_.size() + items.size());
      entries_.insert(entries_.begin() + start, items.size(), {.stage = stage});
    }
    auto entry = entries_.begin() + start;
    for (const Item& item : items) entry++->item = item;
  }

 private:
  std::vector<Entry> entries_;
};

}  // namespace thence
