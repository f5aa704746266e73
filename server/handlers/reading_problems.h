// Tells of a `thence-…` comment that thence cannot follow, and of prose that it cannot read.
// Silence would leave the writer believing that all was done.
#pragma once

#include <vector>

#include "checks/diagnostic.h"
#include "markup/prose.h"

namespace thence {

// The diagnostics are in reading order, and stay so.
void add_reading_problems(const Prose&, std::vector<Diagnostic>&);

}  // namespace thence
