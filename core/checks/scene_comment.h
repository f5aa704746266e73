// Says what is wrong with a `thence-scene` comment.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thence::checks {

// Nothing for a date, or for "day" and a number.
std::optional<std::string> problem_with_scene(std::string_view argument);

}  // namespace thence::checks
