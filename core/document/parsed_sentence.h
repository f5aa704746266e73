// All that depends on one sentence's text alone, and so can be cached by it.
#pragma once

#include <span>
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

// Parses a batch one stage at a time, so that each stage's code and tables stay in the processor's
// caches. No sentence's result depends on the others. Any thread may call it.
std::vector<ParsedSentence> read_sentences(std::span<const std::string_view> texts);

}  // namespace thence
