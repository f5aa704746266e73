// Sorts a document's events into the order in which they happened. The analysis orders only some
// pairs, so an event with no date stays beside its neighbours in the text, as far as its anchor and
// its links allow.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "checks/diagnostic.h"
#include "discourse/incremental_order.h"
#include "document/analysis.h"
#include "ide/event_rows.h"

namespace thence::ide {

// Whether the finding is that the text's times cannot all be right.
bool is_contradiction(const Diagnostic&);

// It keeps what is costly from one update to the next: the rows' words and the links between
// events. Each result equals that of a new Timeline, whichever analysis came before.
class Timeline {
 public:
  void update(const Analysis&, const std::vector<Diagnostic>&);

  // As from `all_rows`, in reading order.
  std::span<const EventRow> entries() const { return entries_; }
  // Their indices, in the order they happened.
  std::span<const std::uint32_t> order() const { return order_; }

 private:
  EventOrder links_;
  EventCache cache_;
  std::vector<EventRow> entries_;
  std::vector<std::uint32_t> order_;
};

}  // namespace thence::ide
