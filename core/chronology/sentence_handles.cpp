#include "chronology/sentence_handles.h"

#include <algorithm>

namespace thence {

Splice SentenceHandles::narrowed(const Passage& passage, Splice splice) const {
  while (splice.start < std::min(splice.old_end, splice.new_end) &&
         parses_[handles_[splice.old_end - 1]] == &passage.parse(splice.new_end - 1)) {
    --splice.old_end;
    --splice.new_end;
  }
  splice.start = std::min(splice.old_end, splice.new_end);
  return splice;
}

void SentenceHandles::apply(const Passage& passage, Splice splice, Splice narrowed) {
  std::vector<SentenceHandle> added(narrowed.new_end - narrowed.start);
  for (SentenceHandle& handle : added) {
    if (free_.empty()) {
      handle = static_cast<SentenceHandle>(positions_.size());
      positions_.emplace_back();
      parses_.emplace_back();
    } else {
      handle = free_.back();
      free_.pop_back();
    }
  }
  for (SentenceId id = narrowed.start; id < narrowed.old_end; ++id) {
    positions_[handles_[id]] = kRemoved;
    free_.push_back(handles_[id]);
  }
  if (narrowed.moves_the_rest()) {
    narrowed.apply(handles_, std::move(added));
    for (SentenceId id = narrowed.start; id < handles_.size(); ++id) positions_[handles_[id]] = id;
  }
  for (SentenceId id = splice.start; id < splice.new_end; ++id)
    parses_[handles_[id]] = &passage.parse(id);
}

}  // namespace thence
