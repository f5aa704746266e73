// What the server tells a client that it can do.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "protocol/client.h"

namespace thence {

nlohmann::json initialize_result(const lsp::Client&);

}  // namespace thence
