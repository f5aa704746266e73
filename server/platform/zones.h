// The system's tz database, which its updates keep newer than the one that the program carries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thence {

// A file below $TZDIR, or else /usr/share/zoneinfo.
std::optional<std::string> system_zone_file(std::string_view name);

}  // namespace thence
