// Warns of a `thence-…` comment that thence cannot follow. Silence would leave the writer believing
// that it was followed.
#pragma once

#include <vector>

#include "checks/diagnostic.h"
#include "markup/prose.h"

namespace thence {

// The diagnostics are in reading order, and stay so.
void add_comment_problems(const Prose&, std::vector<Diagnostic>&);

}  // namespace thence
