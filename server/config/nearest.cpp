#include "config/nearest.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "base/utf8.h"

namespace thence {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view shortened(std::string_view typed) {
  std::size_t end = std::min<std::size_t>(typed.size(), 80);
  while (end > 0 && end < typed.size() && continues_character(typed[end])) --end;
  return typed.substr(0, end);
}

std::string listed(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

Error unknown_name(std::string_view kind, std::string_view typed,
                   std::span<const std::string_view> names) {
  typed = shortened(typed);
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string_view name : names) {
    const bool abbreviated = typed.size() >= 3 && name.starts_with(typed);
    const std::size_t distance = abbreviated ? 1 : edit_distance(typed, name);
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  const std::string advice = nearest.empty() ? "choose from: " + listed(names)
                                             : fmt::format("did you mean \"{}\"?", nearest);
  return {fmt::format("unknown {} \"{}\"; {}", kind, typed, advice)};
}

}  // namespace thence
