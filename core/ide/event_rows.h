// Turns a document's events into the rows of its timeline and its outline. One date often has
// several events, as in "he began to build the mill in 1850", and one event may be mentioned twice.
// Either case gets a single row.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/analysis.h"
#include "ide/event_cache.h"
#include "ide/event_time.h"

namespace thence::ide {

struct EventRow {
  EventId event = 0;
  std::optional<EventTime> time;
  const RowText* text = nullptr;   // Owned by the cache.
  std::optional<EventId> repeats;  // The event whose row already covers this one.
  std::vector<EntityId> people;    // The people whom the label mentions.

  // These are set only by `all_rows`.
  EventTraits traits;
  std::optional<Placement> placed;
  // And these by the timeline.
  std::optional<Interval> date;          // None where only its neighbours place it.
  std::vector<std::uint32_t> conflicts;  // The indices of the diagnostics that it is part of.

  bool is_listed() const { return time && !repeats; }
  // Whether the chronology dates it, and not its reference time.
  bool is_redated() const { return placed && placed->replaces_reference; }
};

// In reading order, the rows that a timeline lists by default.
std::vector<EventRow> listed_rows(const Analysis&, EventCache&);

// The listed rows and all other finite clauses, except those with no anchor, such as suppositions.
std::vector<EventRow> all_rows(const Analysis&, EventCache&);

}  // namespace thence::ide
