#include "ide/record_rows.h"

#include <algorithm>

#include "calendar/english_names.h"

namespace thence::ide {

std::vector<RecordRow> record_rows(const Analysis& analysis, std::span<const EventRow> entries) {
  std::vector<const EventRow*> listed;
  for (const EventRow& entry : entries) {
    if (entry.is_listed()) listed.push_back(&entry);
  }
  const auto start_of = [&](const EventRow* entry) {
    return analysis.events[entry->event].range.start;
  };
  std::ranges::sort(listed, {}, start_of);

  std::vector<RecordRow> rows;
  for (DatedRow& dated : dated_rows(analysis)) {
    if (dated.label.empty() || !exists(dated.start) || (!dated.start.year && !dated.start.month))
      continue;
    RecordRow row{std::move(dated)};
    bool is_listed_already = false;
    for (auto at = std::ranges::lower_bound(listed, row.range.start, {}, start_of);
         at != listed.end() && start_of(*at) < row.range.end; ++at) {
      const std::optional<TimeId> own = (*at)->time->expression;
      const bool has_rows_time = own && analysis.times[*own].range.overlaps(row.time_range);
      if (!own || has_rows_time) row.events.push_back((*at)->event);
      is_listed_already =
          is_listed_already || (has_rows_time && analysis.times[*own].calendar == row.start);
    }
    if (is_listed_already) continue;
    row.when = describe(row.start);
    row.date = interval_of(row.start);
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace thence::ide
