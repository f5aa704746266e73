#include "platform/zones.h"

#include <cstdlib>

#include "platform/file.h"

namespace thence {

std::optional<std::string> system_zone_file(std::string_view name) {
  constexpr std::size_t kLimit = 1 << 20;
  const char* named = std::getenv("TZDIR");
  const bool is_named = named != nullptr && *named != '\0';
  const std::filesystem::path folder = is_named ? named : "/usr/share/zoneinfo";
  // On Windows the usual place is a folder that any user may make.
  if (!is_named && !folder.is_absolute()) return std::nullopt;
  Result<std::string> file = read_file(folder / name, kLimit);
  return file ? std::optional(std::move(*file)) : std::nullopt;
}

}  // namespace thence
