// Narrows a timeline to the events that were asked for, and to the conflicts that touch
// them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "timeline/data.h"

namespace thence {

// Keeps the events of the person whose name contains these words, and returns the full name. It
// fails if they match nobody, or several people about equally.
Result<std::string> keep_person(TimelineData&, std::string_view name);

void keep_events(TimelineData&, std::span<const std::string> ids);

// Keeps one row for each event that has a time or, with `all`, for each event. Conflicts stay.
void keep_rows(TimelineData&, bool all);

}  // namespace thence
