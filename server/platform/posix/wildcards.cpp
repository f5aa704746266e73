#include "platform/wildcards.h"

namespace thence {

std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

}  // namespace thence
