// Compares two versions of a list, for a cache that is not told of the edits between them.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/splice.h"

namespace thence {

// The splice that leaves the longest common start and end alone. `is_same` takes a position in the
// old list and one in the new.
template <typename IsSame>
Splice difference_of(std::size_t old_size, std::size_t new_size, const IsSame& is_same) {
  const std::size_t shorter = std::min(old_size, new_size);
  std::size_t head = 0;
  while (head < shorter && is_same(head, head)) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter && is_same(old_size - tail - 1, new_size - tail - 1)) ++tail;
  return Splice::of(head, old_size - tail, new_size - tail - head);
}

}  // namespace thence
