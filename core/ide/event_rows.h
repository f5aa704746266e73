// Turns a document's events into the rows of its timeline and its outline. One date often has
// several events, as in "he began to build the mill in 1850", and one event may be mentioned twice.
// Either case gets a single row.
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
  std::optional<EventId> repeats;  // The event whose row already covers this one.
  std::vector<EntityId> people;    // The people whom the label mentions.

  bool is_listed() const { return time && !repeats; }
};

// In reading order, the rows that a timeline lists by default.
std::vector<EventRow> listed_rows(const Analysis&);

// The listed rows and all other finite clauses, except those with no anchor, such as suppositions.
std::vector<EventRow> all_rows(const Analysis&);

}  // namespace thence::ide
