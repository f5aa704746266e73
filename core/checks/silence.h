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

// The first word that such a comment gives for a check's code, and that is none.
std::optional<std::string> unknown_code(std::string_view argument);

// The diagnostics are in reading order, and stay so.
void drop_silenced(const Analysis&, std::vector<Diagnostic>&);

}  // namespace thence::checks
