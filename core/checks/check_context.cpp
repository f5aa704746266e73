#include "checks/check_context.h"

namespace thence::checks {

SentenceRange CheckContext::opening() const {
  opening_read_ = true;
  return {0, std::min(kOpeningSentences, size())};
}

}  // namespace thence::checks
