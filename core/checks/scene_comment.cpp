#include "checks/scene_comment.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.h"
#include "calendar/calendar_time.h"

namespace thence::checks {

std::optional<std::string> problem_with_scene(std::string_view argument) {
  constexpr std::string_view kDay = "day ";
  const bool names_day = argument.size() > kDay.size() &&
                         (argument.starts_with(kDay) || argument.starts_with("Day ")) &&
                         std::ranges::all_of(argument.substr(kDay.size()), is_ascii_digit);
  if (names_day || parse_date(argument)) return std::nullopt;
  return fmt::format(R"(a scene needs a date or a day, such as "1931-03-12" or "day 4", not "{}")",
                     argument);
}

}  // namespace thence::checks
