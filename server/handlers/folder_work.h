// "Treat this folder as one work", which adds a work to thence.toml.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

inline constexpr std::string_view kFolderWorkCommand = "thence.treatFolderAsWork";  // URI.
inline constexpr std::string_view kFolderWorkTitle = "Treat this folder as one work";

// Whether the document is a file, and its folder has another with the same extension.
bool has_companions(const std::string& uri);

// The work is those files. It goes into the thence.toml that governs the document, or into a new
// one beside it. Returns what to tell the user.
Result<std::string> add_folder_work(const std::string& uri);

}  // namespace thence
