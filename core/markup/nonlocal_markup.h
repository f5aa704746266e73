// Detects non-local markup, whose meaning depends on text any distance away, such as a link defined
// by reference. An excerpt that contains it cannot be reread on its own after an edit.
#pragma once

#include <string_view>

#include "markup/prose.h"

namespace thence {

// `before` and `after` are the excerpt around an edit, before and after it. `source` is the whole
// edited text.
bool involves_nonlocal_markup(Format, std::string_view before, std::string_view after,
                              std::string_view source);

}  // namespace thence
