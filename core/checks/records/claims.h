// Reads each day that a page gives as a claim: "the occasion that these words name is on this day".
// Table rows, headings and clauses all become claims, so that any two of them can be compared.
#pragma once

#include <cstdint>
#include <vector>

#include "checks/records/records.h"

namespace thence::checks {

struct DateClaim {
  // Whether the day is the start or the end of its occasion. A deadline is an end.
  enum class Edge : std::uint8_t { kNone, kStart, kEnd };

  const Stamp* stamp = nullptr;
  Stems name;
  Stems opening;  // The first word of `name`, if there is one.
  Edge edge = Edge::kNone;
  bool is_entry = false;  // Its row holds little more than the name and the day.
};

// In reading order. Days in front matter are skipped, and so are days that the text says have
// changed.
std::vector<DateClaim> find_claims(const Records&);

}  // namespace thence::checks
