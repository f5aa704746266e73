// Go-to-definition and find-references for prose. A date is the definition of the words that depend
// on it, such as "then", "that year" and "two days later". A person's introduction is the
// definition of their other mentions.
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

// The words that depend on the one at the offset. If there are none, the uses of that word's own
// definition.
std::optional<References> references_at(const Analysis&, std::uint32_t offset,
                                        Coverage = Coverage::kWhole);

}  // namespace thence::ide
