// Replaces several runs of a list at once, and moves each of the other items at most once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <utility>
#include <vector>

namespace thence {

template <typename Item>
class MultiSplice {
 public:
  // Removes the old items from `start` to `end`. The calls must come in order.
  void replace(std::size_t start, std::size_t end) {
    if (runs_.empty() || runs_.back().end != start)
      runs_.push_back({.start = start, .growth = growth()});
    runs_.back().end = end;
    runs_.back().growth -= as_signed(end - start);
  }
  // Adds an item where the last were removed.
  void add(Item item) {
    items_.push_back(std::move(item));
    ++runs_.back().added;
    ++runs_.back().growth;
  }

  void apply(std::vector<Item>& list) && {
    const std::size_t size = list.size();
    if (size == 0) {
      list = std::move(items_);
      return;
    }
    if (growth() > 0) list.resize(size + growth());
    const auto kept_after = [&](std::size_t n) {
      return std::ranges::subrange(
          list.begin() + runs_[n].end,
          list.begin() + (n + 1 < runs_.size() ? runs_[n + 1].start : size));
    };
    // In these two orders, nothing is overwritten before it has moved.
    for (std::size_t n = 0; n < runs_.size(); ++n) {
      const auto kept = kept_after(n);
      if (runs_[n].growth < 0) std::move(kept.begin(), kept.end(), kept.begin() + runs_[n].growth);
    }
    for (std::size_t n = runs_.size(); n-- > 0;) {
      const auto kept = kept_after(n);
      if (runs_[n].growth > 0)
        std::move_backward(kept.begin(), kept.end(), kept.end() + runs_[n].growth);
    }
    auto item = items_.begin();
    for (const Run& run : runs_) {
      std::move(item, item + run.added,
                list.begin() + (as_signed(run.end) + run.growth - run.added));
      item += run.added;
    }
    list.resize(size + growth());
  }

 private:
  struct Run {
    std::size_t start = 0;
    std::size_t end = 0;
    std::ptrdiff_t added = 0;
    std::ptrdiff_t growth = 0;  // By this run and all before it.
  };

  static std::ptrdiff_t as_signed(std::size_t count) { return static_cast<std::ptrdiff_t>(count); }
  std::ptrdiff_t growth() const { return runs_.empty() ? 0 : runs_.back().growth; }

  std::vector<Run> runs_;
  std::vector<Item> items_;
};

}  // namespace thence
