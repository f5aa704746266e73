// Decides whether and how firmly to report a "then" or "than" that may have been typed for the
// other. It weighs the grammar against the odds that the encoder and the reader give the other
// word.
#pragma once

#include <cstdint>
#include <string>

#include "checks/check_context.h"
#include "checks/check_findings.h"

namespace thence::checks {

// How strongly the grammar supports the word that was not typed.
enum class GrammarEvidence : std::uint8_t {
  kAgainst,  // The typed word reads well.
  kNeutral,
  kFor,
  kFarFor,   // As kFor, but the evidence is too far away for the encoder to see.
  kCertain,  // The grammar allows only the other word.
};

// Adds the finding, with its fix, if there is enough evidence. Null otherwise, and while the reader
// has yet to answer.
Diagnostic* report_swap(const CheckContext&, const ThenOrThan&, GrammarEvidence,
                        std::string message, Findings&);

}  // namespace thence::checks
