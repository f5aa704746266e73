// `thence install-reader`: reads RoBERTa-base's published files, and writes the reader's.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace thence {

// Returns where it is. Whatever was there stays until the new file is whole.
Result<std::filesystem::path> install_reader(const std::filesystem::path& folder);

}  // namespace thence
