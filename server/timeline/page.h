// The timeline as one web page that needs no other file. `thence timeline` prints it, and VS Code
// shows it in a panel. Its parts are in view/.
#pragma once

#include <string>
#include <string_view>

namespace thence {

// With `all`, the page starts by showing the events that have no time too.
std::string timeline_page(std::string_view timeline_json, bool all = false);

}  // namespace thence
