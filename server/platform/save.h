// Saves fixed text to a writer's file, so that no failure can lose the text.
//
// As a rule a full copy is written beside the file and renamed over it. That cannot keep hard links
// or another user's ownership, so such a file is written in place, while a backup of the original
// stands beside it.
#pragma once

#include <filesystem>
#include <string_view>

#include "base/result.h"

namespace thence {

// The file keeps its owner, permissions, extended attributes and links. Refuses if it is read-only
// or no longer holds `expected`. Any thread may call it.
Result<> save_over(const std::filesystem::path&, std::string_view expected, std::string_view bytes);

// Writes one of thence's own files, atomically and readable by all. A process that has the old file
// mapped keeps the old content.
Result<> save_whole(const std::filesystem::path&, std::string_view bytes);

}  // namespace thence
