// Copies an Analysis, whose parts point into one another.
#pragma once

#include <memory>

#include "document/analysis.h"

namespace thence {

// The copy shares only the parsed sentences, which are immutable.
std::shared_ptr<const Analysis> copy_of(const Analysis&);

}  // namespace thence
