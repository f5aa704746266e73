// The encoder's judgement of which of two events starts first, for events in one sentence or in two
// that follow each other.
#pragma once

#include <span>

#include "discourse/event.h"
#include "learn/matrix.h"
#include "then/passage.h"

namespace thence {

// Walks through a document's events in order.
class PairModel {
 public:
  PairModel(const Passage&, std::span<const Event>);

  // It learnt from verbs alone.
  bool knows(EventId) const;

  // For each of the events from `first` up to `id`, the scores for its being before, after or
  // equal to `id`, and for nothing telling. They are zero unless it knows both. Call it for every
  // event in turn.
  Matrix judge(EventId first, EventId id);

 private:
  std::size_t place(const Event& earlier, const Event& later) const;

  const Passage& passage_;
  std::span<const Event> events_;
  Matrix ends_;  // The last few events, each as the first of a pair.
};

}  // namespace thence
