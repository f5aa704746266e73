// The error message for a mistyped name, which suggests the nearest valid one.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

namespace thence {

// Truncates a name to the length that a message shows.
std::string_view shortened(std::string_view typed);

// "text, json, sarif".
std::string listed(std::span<const std::string_view> names);

// `unknown profile "nwes"; did you mean "news"?`, or the whole list where none is near.
Error unknown_name(std::string_view kind, std::string_view typed,
                   std::span<const std::string_view> names);

}  // namespace thence
