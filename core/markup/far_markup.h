// Markup whose reading depends on text that may be any distance away, so that an excerpt which
// holds it cannot be read alone.
#pragma once

#include <string_view>

#include "markup/prose.h"

namespace thence {

// `before` and `after` are one excerpt, around an edit. `source` is all of the edited text.
bool may_act_from_afar(Format, std::string_view before, std::string_view after,
                       std::string_view source);

}  // namespace thence
