// Lists the rows of a document's tables and lists that have a date or a time of day, for the
// timeline and the hover. Keeps no state, so any thread may call it.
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
  // Completed with the year, month, day and zone from a heading, a column's header, a row above,
  // the title or the path. Any of these fields may stay unknown.
  CalendarTime start;
  std::optional<CalendarTime> end;
  Basis basis = Basis::kStated;  // kDerived if `start` was completed in that way.
};

// In reading order, over all the files of a work.
std::vector<DatedRow> dated_rows(const Analysis&);

// A date or a time of day, completed with what it inherits from a heading, the title or the path.
struct InheritedTime {
  CalendarTime value;                // It always has a year.
  std::optional<Range> year_source;  // Where the year is written. None if it is in the path.
};

std::optional<InheritedTime> inherited_time(const Analysis&, TimeId);

}  // namespace thence
