// The timeline as JSON, from which every other form of it is made. docs/timeline.md lists the keys.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence {

// If `range_of` is given, each event also gets a `range`, which that function makes.
nlohmann::json timeline_data(const Analysis&, const std::vector<Diagnostic>&, std::string_view id,
                             const std::function<nlohmann::json(Range)>& range_of = {});

}  // namespace thence
