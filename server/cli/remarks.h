// What a document says to thence that thence cannot follow: a date that does not parse, or a
// comment that names no check. Silence would leave the writer believing that it was followed.
#pragma once

#include <string>
#include <vector>

#include "output/outputs.h"

namespace thence {

// Each starts with the file and line.
std::vector<std::string> remarks_on(const Report&);

}  // namespace thence
