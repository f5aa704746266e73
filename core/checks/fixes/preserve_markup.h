// Keeps fixes from damaging a document's markup. A check writes its fix for the prose, where "3rd"
// is one word, but replacing all of "3<sup>rd" in the source would remove an opening tag.
#pragma once

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence::checks {

// Splits each edit that spans markup into edits of the words around the markup, and drops a fix
// where that is impossible. `block` holds the finding, though an edit may lie in another block.
void preserve_markup(const Analysis&, std::uint32_t block, Diagnostic&);

}  // namespace thence::checks
