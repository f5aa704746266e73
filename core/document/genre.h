// Tells a story, which has its own present, from a note, whose present is the day of writing.
#pragma once

#include "document/analysis.h"

namespace thence {

// The answer does not depend on the document's date.
bool tells_a_story(const Analysis&);

}  // namespace thence
