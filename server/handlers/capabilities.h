// The result of `initialize`, which lists the server's capabilities.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "protocol/client.h"

namespace thence {

nlohmann::json initialize_result(const lsp::Client&);

}  // namespace thence
