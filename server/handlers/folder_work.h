// "Treat this folder as one work", which adds a work to thence.toml.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

inline constexpr std::string_view kFolderWorkCommand = "thence.treatFolderAsWork";  // URI.
inline constexpr std::string_view kFolderWorkTitle = "Treat this folder as one work";

// Whether the document is a file, and its folder has another with the same extension.
bool has_sibling_files(const std::string& uri);

// Adds a work of the folder's files with that extension to the document's thence.toml, or to a new
// one beside it. Returns the message for the user.
Result<std::string> add_folder_work(const std::string& uri);

}  // namespace thence
