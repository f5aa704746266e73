#include "calendar/zone_files.h"

#include <charconv>

#include "base/embed.h"
#include "base/words.h"

THENCE_EMBED(zones, THENCE_ZONES);

namespace thence {
namespace {

ZoneFileReader preferred = nullptr;

// pack_zones.py gives the format.
std::optional<std::string> embedded_file(std::string_view wanted) {
  const auto bytes = THENCE_EMBEDDED(zones);
  std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  while (!rest.empty()) {
    const std::string_view name = take_until(rest, ' ');
    const std::string_view digits = take_until(rest, '\n');
    std::size_t size = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), size);
    if (name == wanted) return std::string(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return std::nullopt;
}

}  // namespace

void prefer_zone_files(ZoneFileReader reader) { preferred = reader; }

std::optional<std::string> zone_file(std::string_view name) {
  std::optional<std::string> file = preferred != nullptr ? preferred(name) : std::nullopt;
  return file ? file : embedded_file(name);
}

}  // namespace thence
