// The people and the dated events, for `workspace/symbol`.
#pragma once

#include <string_view>

#include "handlers/view.h"

namespace thence {

// Appends the symbols whose names contain every word of the query, people first, up to a limit.
void add_workspace_symbols(View&, std::string_view query, Json& list);

}  // namespace thence
