// Stable handles on the items of a list that is being edited. What is stored by bookmark needs no
// renumbering after an edit: only this one table does.
#pragma once

#include <cstdint>
#include <vector>

#include "base/splice.h"

namespace thence {

// Hands out small numbers. One that is released is used again only after `recycle`, so within one
// update a number never means two things.
class NumberPool {
 public:
  std::uint32_t take() {
    if (free_.empty()) return size_++;
    const std::uint32_t number = free_.back();
    free_.pop_back();
    return number;
  }
  void release(std::uint32_t number) { released_.push_back(number); }
  void recycle() {
    free_.insert(free_.end(), released_.begin(), released_.end());
    released_.clear();
  }
  // All its numbers are less than this.
  std::uint32_t size() const { return size_; }

 private:
  std::uint32_t size_ = 0;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> released_;
};

using Bookmark = std::uint32_t;

class Bookmarks {
 public:
  // The position of the item.
  std::uint32_t operator[](Bookmark bookmark) const { return positions_[bookmark]; }
  std::size_t size() const { return positions_.size(); }

  Bookmark add(std::uint32_t position) {
    const Bookmark bookmark = numbers_.take();
    if (bookmark == positions_.size()) positions_.emplace_back();
    positions_[bookmark] = position;
    return bookmark;
  }
  void set(Bookmark bookmark, std::uint32_t position) { positions_[bookmark] = position; }
  void remove(Bookmark bookmark) { numbers_.release(bookmark); }
  // Call it once nothing holds a removed bookmark.
  void recycle() { numbers_.recycle(); }
  // Shifts the bookmarks that lie after the replaced run.
  void shift(Splice splice) {
    if (!splice.moves_the_rest()) return;
    const std::uint32_t growth = splice.new_end - splice.old_end;
    for (std::uint32_t& position : positions_) position += position >= splice.old_end ? growth : 0;
  }

 private:
  NumberPool numbers_;
  std::vector<std::uint32_t> positions_;
};

}  // namespace thence
