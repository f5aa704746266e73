// Turns a document's events into the rows of its timeline and its outline. A date often has several
// events, as in "he began to build the mill in 1850", and one event may be told twice. Each gets
// one row.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/analysis.h"
#include "ide/event_time.h"

namespace thence::ide {

struct EventRow {
  EventId event = 0;
  std::optional<EventTime> time;
  std::string label;
  std::optional<EventId> repeats;  // The event whose row tells this one too.
  std::vector<EntityId> people;    // Those whom the label mentions.

  bool is_listed() const { return time && !repeats; }
};

// In reading order, the rows that a timeline lists by default.
std::vector<EventRow> listed_rows(const Analysis&);

// Those and the other finite clauses, but for what no time can hold.
std::vector<EventRow> all_rows(const Analysis&);

}  // namespace thence::ide
