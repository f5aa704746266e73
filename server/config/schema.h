// The JSON schema of thence.toml, with which an editor can complete and check that file.
#pragma once

#include <string>

namespace thence {

std::string settings_schema();

}  // namespace thence
