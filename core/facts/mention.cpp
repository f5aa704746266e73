#include "facts/mention.h"

namespace thence {

std::vector<Mention> find_mentions(const Parse&, std::span<const TimeExpression>, const Matrix&) {
  return {};
}

}  // namespace thence
