// Finds the files of the tz database. The program embeds a copy, but that is only as recent as the
// build, so the system's files are preferred where they exist.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thence {

// Takes a name such as "Europe/Lisbon" or "zone.tab".
using ZoneFileReader = std::optional<std::string> (*)(std::string_view name);

// Sets the reader to try before the embedded copy. Call it before any text is analysed.
void prefer_zone_files(ZoneFileReader);

std::optional<std::string> zone_file(std::string_view name);

}  // namespace thence
