// Finds the "cousins" of "then": other temporal anaphors, such as "at the time", "meanwhile" and a
// bare "since".
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "syntax/parse.h"

namespace thence {

// Whether a clause happens at, before or after the anaphor's antecedent.
enum class Side : std::uint8_t { kAt, kBefore, kAfter };

std::string_view name(Side);

struct Cousin {
  TokenRange tokens;
  Side side = Side::kAt;
};

// In reading order. A phrase that names its own time, as in "at the time of the fire", is not an
// anaphor.
std::vector<Cousin> find_cousins(const Parse&);

// "Since" and "from" give kAfter, and "by" and "until" give kBefore.
Side side_of_preposition(std::string_view folded);

}  // namespace thence
