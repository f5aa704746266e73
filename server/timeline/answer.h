// The result of the request `thence/timeline`, in the format that its parameters ask for.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace thence {

// It throws an RpcError for a format that does not exist, or `events` that are not ids.
nlohmann::json timeline_answer(nlohmann::json timeline, const nlohmann::json& params);

}  // namespace thence
