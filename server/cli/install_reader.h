// `thence install-reader`: reads RoBERTa-base's published files, and writes the reader's.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace thence {

// Returns the reader's path. An existing reader is replaced only once the new file is complete.
Result<std::filesystem::path> install_reader(const std::filesystem::path& folder);

}  // namespace thence
