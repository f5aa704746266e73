#include "checks/rewrite.h"

#include <algorithm>

#include "base/words.h"

namespace thence {

std::string in_case_of(std::string_view model, std::string_view word) {
  const auto capitals = std::ranges::count_if(model, is_ascii_upper);
  const bool all = capitals > 1 && std::ranges::none_of(model, is_ascii_lower);
  const bool first = !model.empty() && is_ascii_upper(model.front());
  std::string result;
  for (const char c : word) {
    const bool raise = is_ascii_letter(c) && (all || (first && result.empty()));
    result += raise ? static_cast<char>(ascii_lower(c) - 'a' + 'A') : ascii_lower(c);
  }
  return result;
}

Fix change_to(Range range, std::string text) {
  return {.title = "Change to \"" + text + "\"", .edits = {{range, std::move(text)}}};
}

}  // namespace thence
