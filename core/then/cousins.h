// The cousins of "then": phrases that point to a time as it does, such as "at the time",
// "meanwhile" and a bare "since".
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "syntax/parse.h"

namespace thence {

// Where a clause stands against the time that is pointed to.
enum class Side : std::uint8_t { kAt, kBefore, kAfter };

std::string_view name(Side);

struct Cousin {
  TokenRange tokens;
  Side side = Side::kAt;
};

// In reading order. A phrase that names its own time, as in "at the time of the fire", is none.
std::vector<Cousin> find_cousins(const Parse&);

// "Since" and "from" look on from a time, and "by" and "until" up to it.
Side side_of_preposition(std::string_view folded);

}  // namespace thence
