// The rows of a document's tables and lists that have a date or a time of day, as a timeline lists
// them. Keeps no state, so any thread may call it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/basis.h"
#include "document/analysis.h"

namespace thence {

struct DatedRow {
  Range range;        // The whole row, item or line.
  Range time_range;   // Its first date or time of day.
  std::string label;  // Its words without its times. It may be empty.
  // With the year, the month, the day and the zone that a heading, a header, a row above, the title
  // or the path gives. Any of them may stay unknown.
  CalendarTime start;
  std::optional<CalendarTime> end;
  Basis basis = Basis::kStated;  // Derived, where something was taken from those.
};

// In reading order, over all the files of a work.
std::vector<DatedRow> dated_rows(const Analysis&);

// What a heading, the title or the path adds to a date or an hour that stands under it.
struct LentTime {
  CalendarTime value;           // With a year.
  std::optional<Range> lender;  // Where that year is written. None if it is in the path.
};

std::optional<LentTime> lent_time(const Analysis&, TimeId);

}  // namespace thence
