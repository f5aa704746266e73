#include "then/then.h"

#include "learn/layers.h"

namespace thence {

std::string_view name(ThenClass then_class) {
  constexpr std::array kNames{"anaphoric",  "sequential", "inferential", "enumerative",
                              "antithetic", "error",      "idiomatic"};
  return kNames[static_cast<std::size_t>(then_class)];
}

std::string_view name(AntecedentKind kind) {
  constexpr std::array kNames{"time", "clause", "event", "none"};
  return kNames[static_cast<std::size_t>(kind)];
}

ThenClass Then::runner_up() const {
  ThenShares others = shares;
  others[static_cast<std::size_t>(then_class)] = -1;
  return static_cast<ThenClass>(best_of(others));
}

}  // namespace thence
