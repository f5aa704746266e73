// The paths inside the URIs by which an editor names documents and folders.
#pragma once

#include <string>
#include <string_view>

namespace thence::lsp {

// Decoded, and without the scheme, host, query or fragment.
std::string path_of(std::string_view uri);

// Whether it names a file of this machine, and not an unsaved buffer or a file elsewhere.
bool is_local_file(std::string_view uri);

}  // namespace thence::lsp
