// All that depends on one sentence's text alone, and so can be cached by it.
#pragma once

#include <string_view>
#include <vector>

#include "facts/fact.h"
#include "syntax/word_vectors.h"
#include "then/readings.h"
#include "timex/time_expression.h"

namespace thence {

struct ParsedSentence {
  Parse parse;
  WordVectors vectors;
  std::vector<TimeExpression> times;
  std::vector<ThenReading> readings;
  std::vector<Cousin> cousins;
  SentenceFacts facts;
};

// Any thread may call it.
ParsedSentence read_sentence(std::string_view text);

}  // namespace thence
