// Leads from a word to the time that it depends on, and back: "then", "that year" and "two days
// later" are to a date what uses are to a definition. A person's mentions are that to their
// introduction.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/analysis.h"
#include "ide/lookup.h"

namespace thence::ide {

struct Dependency {
  Range use;
  Range definition;
};

std::optional<Dependency> definition_at(const Analysis&, std::uint32_t offset,
                                        Coverage = Coverage::kWhole);

struct References {
  Range definition;
  std::vector<Range> uses;  // In reading order.
};

// What depends on the word at the offset or, if nothing does, on what that word depends on.
std::optional<References> references_at(const Analysis&, std::uint32_t offset,
                                        Coverage = Coverage::kWhole);

}  // namespace thence::ide
