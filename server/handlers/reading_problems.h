// Diagnostics for a `thence-…` comment that is invalid, and for prose that thence cannot read.
// Without them the writer would believe that everything had been checked.
#pragma once

#include <vector>

#include "checks/diagnostic.h"
#include "markup/prose.h"

namespace thence {

// The diagnostics are in reading order, and stay so.
void add_reading_problems(const Prose&, std::vector<Diagnostic>&);

}  // namespace thence
