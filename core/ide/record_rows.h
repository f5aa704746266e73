// Turns the rows of tables and lists into rows of a timeline. Events do not cover them, since a row
// such as "| 14:02 | Deploy |" has no clause, or has its time outside the clause.
#pragma once

#include <span>
#include <vector>

#include "checks/records/dated_rows.h"
#include "ide/timeline.h"

namespace thence::ide {

struct RecordRow : DatedRow {
  std::string when;
  std::optional<Interval> date;  // None without a year.
  // The row's events that have no other time, and so would repeat it.
  std::vector<EventId> events;
};

// In reading order, the rows that have a date and are not already listed as an event with that
// date.
std::vector<RecordRow> record_rows(const Analysis&, std::span<const EventRow>);

}  // namespace thence::ide
