#include "checks/diagnostic.h"

#include <array>

namespace thence {

std::string_view name(Severity severity) {
  constexpr std::array<std::string_view, 5> kNames = {"error", "warning", "information", "hint",
                                                      "off"};
  return kNames[static_cast<std::size_t>(severity)];
}

}  // namespace thence
