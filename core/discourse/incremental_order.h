// Orders the events of one version of a document after another. Between versions it compares the
// events, and repeats its two passes only from a checkpoint before the first difference until their
// state is what it was. The result equals that of `order_events`.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

class EventOrder {
 public:
  EventOrder();
  ~EventOrder();

  // The links, in no particular order. Sentences are compared by the addresses of their parses, so
  // the parses of the previous call must still exist.
  const std::vector<Link>& update(const Passage&, std::span<const Event>, Method);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence
