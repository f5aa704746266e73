// Applies the comments by which a writer switches checks off: `thence-ignore` for a line,
// `thence-ignore-at` for some words of one, and `thence-off` until the next `thence-on`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence::checks {

// The first word in such a comment that stands in the place of a check's code but is not one.
std::optional<std::string> unknown_code(std::string_view argument);

// The diagnostics are in reading order, and stay so.
void drop_suppressed(const Analysis&, std::vector<const Diagnostic*>&);

}  // namespace thence::checks
