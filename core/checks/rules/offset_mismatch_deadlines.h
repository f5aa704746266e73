// The part of `offset-mismatch` that compares a deadline with the rule that sets it. A rule may
// stand in any file of a work, so it reads the times of the whole analysis. It keeps the rules and
// the deadlines, and after an edit checks again only the deadlines that may read what has changed.
#pragma once

#include <vector>

#include "checks/check_context.h"
#include "checks/edit_reach.h"
#include "checks/enabled_check.h"

namespace thence::checks {

class Deadlines {
 public:
  // A length that says how long something may take: "within 21 days of the notice".
  struct Rule {
    TimeId length = 0;
    bool counts_back = false;
    std::uint32_t start_word = 0;  // The lemma of the event that it counts from, or 0.
    std::vector<std::uint32_t> words;
  };

  // `edit` is null on the first call.
  void update(const CheckContext&, const EnabledCheck&, const EditReach* edit);
  void collect(std::vector<CachedFinding*>&);

 private:
  struct Deadline {
    TimeId time = 0;
    std::vector<CachedFinding> findings;
  };

  std::vector<Rule> rules_;
  std::vector<Deadline> deadlines_;
};

}  // namespace thence::checks
