// The files of the tz database. The program carries a copy, as old as its build, so those of the
// system come first where there are any.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thence {

// Takes a name such as "Europe/Lisbon" or "zone.tab".
using ZoneFileReader = std::optional<std::string> (*)(std::string_view name);

// Call it before any text is analysed.
void prefer_zone_files(ZoneFileReader);

std::optional<std::string> zone_file(std::string_view name);

}  // namespace thence
