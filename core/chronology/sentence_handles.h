// Stable names for sentences. A sentence's id is its position, which changes whenever an edit adds
// a sentence before it. What the chronology keeps between updates holds handles instead, and so
// needs no renumbering.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chronology/conflict.h"
#include "then/passage.h"

namespace thence {

using SentenceHandle = std::uint32_t;

class SentenceHandles {
 public:
  static constexpr SentenceId kRemoved = UINT32_MAX;

  SentenceHandle operator[](SentenceId id) const { return handles_[id]; }
  // `kRemoved` if the handle is not in use.
  SentenceId position(SentenceHandle handle) const { return positions_[handle]; }
  SentenceId size() const { return static_cast<SentenceId>(handles_.size()); }
  // Every handle is below this.
  std::size_t limit() const { return positions_.size(); }

  // The same point, with a handle in place of its sentence's id, and the reverse.
  PlacedPoint with_handle(PlacedPoint point) const {
    return {handles_[point.sentence], point.point};
  }
  PlacedPoint with_id(PlacedPoint point) const { return {positions_[point.sentence], point.point}; }

  // Narrows a splice to the sentences that it only inserts or only removes. The other replaced
  // sentences hand their handles on, so a sentence keeps its handle while it is being typed.
  Splice narrowed(const Passage&, Splice) const;
  // Applies a splice, given with its narrowed form.
  void apply(const Passage&, Splice, Splice narrowed);

 private:
  std::vector<SentenceHandle> handles_;
  std::vector<SentenceId> positions_;  // For each handle.
  std::vector<const Parse*> parses_;   // For each handle. They are compared, and never read.
  std::vector<SentenceHandle> free_;
};

}  // namespace thence
