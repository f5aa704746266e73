// The encoder's judgement of which of two events starts first, for events in the same sentence or
// in adjacent ones.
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

  // Whether the model applies to the event. It was trained on verbs alone.
  bool knows(EventId) const;

  // Returns a row for each event from `first` up to `id`, with its scores for before, after, equal
  // and unknown, relative to `id`. A row is zero unless the model knows both events. Call it for
  // every event in turn.
  Matrix judge(EventId first, EventId id);

 private:
  std::size_t place(const Event& earlier, const Event& later) const;

  const Passage& passage_;
  std::span<const Event> events_;
  Matrix ends_;  // The last few events, each as the first of a pair.
};

}  // namespace thence
