// Each day that a page gives, read as a claim: "the occasion that these words name is on this day".
// A row, a heading and a clause all make one, so any two of them can be compared.
#pragma once

#include <cstdint>
#include <vector>

#include "checks/records/records.h"

namespace thence::checks {

struct Claim {
  // Which end of its occasion the day is. A deadline is an end.
  enum class Edge : std::uint8_t { kNone, kStart, kEnd };

  const Stamp* stamp = nullptr;
  Stems name;
  Stems opening;  // The first word of its name, if it has any.
  Edge edge = Edge::kNone;
  bool is_entry = false;  // Its row is little more than the name and the day.
};

// In reading order. A day in front matter makes none, nor does one that is said to have changed.
std::vector<Claim> find_claims(const Records&);

}  // namespace thence::checks
