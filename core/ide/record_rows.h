// The rows of tables and lists as rows of a timeline. "| 14:02 | Deploy |" has no clause, or one
// that does not hold its time.
#pragma once

#include <span>
#include <vector>

#include "checks/records/dated_rows.h"
#include "ide/timeline.h"

namespace thence::ide {

struct RecordRow : DatedRow {
  std::string when;
  std::optional<Interval> date;  // None without a year.
  std::vector<EventId> events;   // Those in it that have no other time, and so repeat it.
};

// In reading order, those that name a day and whose time is not an event's already.
std::vector<RecordRow> record_rows(const Analysis&, std::span<const TimelineEntry>);

}  // namespace thence::ide
