// Validates the argument of a `thence-scene` comment.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thence::checks {

// The error message. Nothing if the argument is a date, or "day" and a number.
std::optional<std::string> problem_with_scene(std::string_view argument);

}  // namespace thence::checks
