// Reads all the facts that one sentence states. Keeps no state, so any thread may call it.
#pragma once

#include <span>

#include "facts/fact.h"

namespace thence {

// `vectors` are the encoder's, for this sentence.
SentenceFacts read_facts(const Parse&, std::span<const TimeExpression>, const Matrix& vectors);

}  // namespace thence
