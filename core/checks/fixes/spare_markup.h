// Keeps fixes off a document's markup. A check writes its fix for the prose, where "3rd" is one
// word, and to replace all of "3<sup>rd" would leave a tag unopened.
#pragma once

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence::checks {

// Cuts each edit that holds markup into edits of the words between, and drops a fix where it
// cannot. The finding is in that block, though an edit may not be.
void spare_markup(const Analysis&, std::uint32_t block, Diagnostic&);

}  // namespace thence::checks
