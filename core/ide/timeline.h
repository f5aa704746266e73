// Sorts a document's events into the order in which they happened. The analysis orders only some
// pairs, so an event with no date stays beside its neighbours in the text, as far as its anchor and
// its links allow.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"
#include "ide/event_rows.h"
#include "ide/placement.h"

namespace thence::ide {

struct TimelineEntry : EventRow {
  std::uint32_t told = 0;        // Its place among the entries in reading order, from 0.
  std::optional<Interval> date;  // None where only its neighbours place it.
  std::optional<Placement> placed;
  std::vector<std::uint32_t> conflicts;  // The indices of the diagnostics that it is part of.

  // Whether the chronology dates it, and not its reference time.
  bool is_redated() const { return placed && placed->replaces_reference; }
};

// Whether the finding is that the text's times cannot all be right.
bool is_contradiction(const Diagnostic&);

// One entry for each of `all_rows`.
std::vector<TimelineEntry> timeline_of(const Analysis&, const std::vector<Diagnostic>&);

}  // namespace thence::ide
