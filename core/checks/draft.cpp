#include "checks/draft.h"

#include "checks/voice.h"

namespace thence::checks {

bool Draft::opening_has_any(std::string_view element) const {
  opening_read_ = true;
  return has_any_in(*this, 0, kOpeningSentences - 1, element);
}

}  // namespace thence::checks
