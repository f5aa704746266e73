// Lets a large value be written as text, which costs a tenth of building its tree.
#pragma once

#include <string_view>

#include "protocol/json_rpc.h"

namespace thence::lsp {

// Wraps text that is JSON already. It may only be sent, as a whole result or as whole parameters.
Json serialized(std::string_view json);

}  // namespace thence::lsp
