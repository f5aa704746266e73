// The timeline as JSON, from which every other form of it is made. docs/timeline.md lists the keys.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence {

// Where `range_of` is given, each event also has its result as `range`.
nlohmann::json timeline_data(const Analysis&, const std::vector<Diagnostic>&, std::string_view id,
                             const std::function<nlohmann::json(Range)>& range_of = {});

}  // namespace thence
