// Windows' shells leave "*.md" to the program.
#pragma once

#include <string>
#include <vector>

namespace thence {

// The paths that an argument stands for. It is itself if it matches none, or where shells expand
// it.
std::vector<std::string> expand_wildcards(const std::string& argument);

}  // namespace thence
