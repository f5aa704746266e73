// Builds the hover on a "then", and on the other anaphors of time, such as "meanwhile" and "at that
// point".
#pragma once

#include "ide/hover.h"

namespace thence::ide {

Hover hover_on_then(const Analysis&, const Then&);
Hover hover_on_cousin(const Analysis&, const Anaphor&);

}  // namespace thence::ide
