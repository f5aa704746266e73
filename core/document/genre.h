// Tells a story, which has a present of its own, from a note, which is of the day that it is
// written.
#pragma once

#include "document/analysis.h"

namespace thence {

// It reads only the parses, so the document's date has no say.
bool tells_a_story(const Analysis&);

}  // namespace thence
