// Windows' shells leave "*.md" to the program.
#pragma once

#include <string>
#include <vector>

namespace thence {

// The paths that an argument matches. Returns the argument itself if there are none, and always on
// POSIX, where the shell has expanded it.
std::vector<std::string> expand_wildcards(const std::string& argument);

}  // namespace thence
