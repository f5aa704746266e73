// Solves one connected part of the chronology. Firm claims go in first, so that a guess can never
// push one out, and a claim that does not fit is left out, so that one slip spoils nothing else.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/basis.h"
#include "chronology/network.h"

namespace thence {

// A guess that is less likely than this, alone or with the others that it needs, is never
// mentioned. It only helps to place events.
inline constexpr float kWorthAsking = 0.45F;

// One reading of what the text claims.
struct Claim {
  Constraint constraint;
  float probability = 1;
  // Claims that come from one statement, such as a step read loosely and then exactly, share this.
  // Once one of them conflicts, the rest are passed over.
  std::uint32_t statement = 0;
  bool firm = true;
  bool is_alternative = false;  // To the claim before it.
  // A conflict needs at least one such claim. Two dates on one verb only show a wrong parse.
  bool accuses = false;

  friend bool operator==(const Claim&, const Claim&) = default;
};

struct Bounds : Limits {
  Basis basis = Basis::kDerived;
};

struct Solution {
  struct Clash {
    std::vector<std::uint32_t> claims;  // None of them can be spared.
    bool firm = true;
    // The date that several clashes have in common, and how many those are.
    std::optional<std::uint32_t> culprit;
    std::uint32_t count = 1;
  };

  std::vector<Clash> clashes;
  std::vector<Bounds> bounds;  // For each node.
};

// Of two claims that are equally sure, the earlier is kept.
Solution solve(std::span<const Claim>, std::size_t nodes);

}  // namespace thence
