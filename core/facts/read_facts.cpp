#include "facts/read_facts.h"

namespace thence {

SentenceFacts read_facts(const Parse& parse, std::span<const TimeExpression> times,
                         const Matrix& vectors) {
  return {.mentions = find_mentions(parse, times, vectors)};
}

}  // namespace thence
