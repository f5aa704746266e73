// How far a value or link can be trusted. A warning may rest only on stated and derived facts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace thence {

enum class Basis : std::uint8_t {
  kStated,   // Written in the text.
  kDerived,  // From stated facts, by calendar arithmetic or grammar.
  kGuessed,  // By a model or a default.
};

constexpr Basis weaker(Basis a, Basis b) { return std::max(a, b); }

constexpr std::string_view name(Basis basis) {
  return std::array<std::string_view, 3>{"stated", "derived", "guessed"}[static_cast<int>(basis)];
}

}  // namespace thence
