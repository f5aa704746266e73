#include "checks/draft.h"

#include "checks/voice.h"

namespace thence::checks {

Draft::Draft(const Analysis& analysis) : analysis_(analysis), milestones_(*this) {}

bool Draft::opening_has_any(std::string_view element) const {
  opening_read_ = true;
  return has_any_in(*this, 0, kOpeningSentences - 1, element);
}

Draft::Consequences Draft::follow(const Revision& revision, SentenceRange near) {
  return {milestones_.follow(revision, near), legend_.follow(analysis_.source, revision.bytes)};
}

}  // namespace thence::checks
