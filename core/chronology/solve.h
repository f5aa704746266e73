// Solves one connected component of the chronology. Firm claims are added first, so that a guess
// can never push one out. A claim that does not fit is left out, so that one mistake causes no
// further conflicts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/basis.h"
#include "chronology/network.h"

namespace thence {

// A conflict is reported only if the product of its guesses' probabilities reaches this. Less
// likely guesses only help to place events.
inline constexpr float kLeastReported = 0.45F;

// One reading of a statement in the text: a constraint, and how certain it is.
struct SolverClaim {
  Constraint constraint;
  float probability = 1;
  // Shared by the claims that come from one statement, such as a step that is read loosely and then
  // exactly. Once one of them conflicts, the rest are skipped.
  std::uint32_t statement = 0;
  bool firm = true;
  bool is_alternative = false;  // It is another reading of the claim before it.
  // A conflict is reported only if it has such a claim. Two dates on one verb, with nothing else,
  // only show that the parse is wrong.
  bool is_checked = false;

  friend bool operator==(const SolverClaim&, const SolverClaim&) = default;
};

struct Bounds : Limits {
  Basis basis = Basis::kDerived;
};

struct Solution {
  struct Clash {
    std::vector<std::uint32_t> claims;  // A minimal set: without any one, the rest can hold.
    bool firm = true;
    // The date that `count` clashes have in common, where they were merged into this one.
    std::optional<std::uint32_t> culprit;
    std::uint32_t count = 1;
  };

  std::vector<Clash> clashes;
  std::vector<Bounds> bounds;  // For each node.
};

// Of two claims that conflict and are equally certain, the earlier is kept.
Solution solve(std::span<const SolverClaim>, std::size_t nodes);

}  // namespace thence
