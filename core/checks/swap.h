// Decides how firmly to report a "then" or "than" that may have been typed for the other, from the
// grammar and from the odds that the encoder and the reader give the other word.
#pragma once

#include <cstdint>
#include <string>

#include "checks/draft.h"
#include "checks/findings.h"

namespace thence::checks {

// What the grammar makes of the other word.
enum class Support : std::uint8_t {
  kAgainst,  // The typed word reads well.
  kNeutral,
  kFor,
  kFarFor,   // For it, but over a distance at which the encoder is of no use.
  kCertain,  // It allows nothing else.
};

// Adds the finding, with its fix, if there is evidence enough. Null otherwise, and while the reader
// has yet to answer.
Diagnostic* report_swap(const Draft&, const ThenOrThan&, Support, std::string message, Findings&);

}  // namespace thence::checks
