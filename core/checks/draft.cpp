#include "checks/draft.h"

namespace thence::checks {

Draft::Draft(const Analysis& analysis, const std::optional<CalendarTime>& now)
    : analysis_(analysis), now_(now ? now : analysis.date.value), milestones_(*this) {}

Draft::Consequences Draft::follow(const Revision& revision, SentenceRange near) {
  return {milestones_.follow(revision, near), legend_.follow(analysis_.source, revision.bytes)};
}

}  // namespace thence::checks
