#include "checks/draft.h"

namespace thence::checks {

Draft::Draft(const Analysis& analysis, const std::optional<CalendarTime>& now)
    : analysis_(analysis),
      passage_(analysis.sentences, analysis.times, analysis.date),
      now_(now ? now : analysis.date.value),
      stretches_(find_stretches(*this)),
      milestones_(*this) {}

}  // namespace thence::checks
