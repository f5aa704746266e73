// Writes a timeline as JSON, whole or as its changes. docs/timeline.md lists the keys.
#pragma once

#include <string>
#include <string_view>

#include "timeline/changes.h"
#include "timeline/data.h"

namespace thence {

// An empty `result_id` is left out.
std::string timeline_as_json(const TimelineData&, std::string_view result_id = {});

// The same, with `changes` in the place of `events` and `people`.
std::string timeline_changes_as_json(const TimelineData&, const TimelineChanges&,
                                     std::string_view result_id, std::string_view previous_id);

}  // namespace thence
