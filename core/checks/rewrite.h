// Writes repairs as the writer would have: in their format and their capitals.
#pragma once

#include <string>
#include <string_view>

#include "checks/diagnostic.h"

namespace thence {

// `word` in capitals, capitalised or in lower case, as `model` is.
std::string in_case_of(std::string_view model, std::string_view word);

// A fix of one edit, titled by what it writes.
Fix change_to(Range, std::string text);

}  // namespace thence
