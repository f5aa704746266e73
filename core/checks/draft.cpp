#include "checks/draft.h"

namespace thence::checks {

SentenceRange Draft::opening() const {
  opening_read_ = true;
  return {0, std::min(kOpeningSentences, size())};
}

}  // namespace thence::checks
