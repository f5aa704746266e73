// The timeline as one web page that needs no other file. `thence timeline` prints it, and VS Code
// shows it in a panel. Its parts are in view/.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace thence {

// With `all`, the page starts by showing the events that have no time too.
std::string timeline_page(const nlohmann::json& timeline, bool all = false);

}  // namespace thence
