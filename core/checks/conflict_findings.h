// Puts the chronology's conflicts into words, and caches the findings. Wording a conflict solves it
// again for each fix, so a finding is kept, and moved past each edit, until its conflict changes.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "checks/check_context.h"
#include "checks/edit_reach.h"
#include "checks/enabled_check.h"

namespace thence::checks {

class ConflictFindings {
 public:
  // Appends the findings, which stay valid until the next call. `edit` is null on the first call.
  void update(const CheckContext&, EnabledChecks, const EditReach* edit,
              std::vector<const Diagnostic*>& findings);

 private:
  struct Wording {
    std::uint32_t names = 0;  // A hash of the names that it may use, which any edit may change.
    std::vector<CachedFinding> findings;
  };

  std::unordered_multimap<std::uint64_t, Wording> by_serial_;
};

}  // namespace thence::checks
