// Narrows the JSON of a timeline to the events that were asked for, and to the conflicts that touch
// them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// Keeps the events of the person whose name contains these words, and returns the full name. It
// fails if they match nobody, or several people about equally.
Result<std::string> keep_person(nlohmann::json& timeline, std::string_view name);

void keep_events(nlohmann::json& timeline, std::span<const std::string> ids);

// Keeps one row for each event that has a time or, with `all`, for each event. Conflicts stay.
void keep_rows(nlohmann::json& timeline, bool all);

}  // namespace thence
