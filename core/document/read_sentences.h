// Parses a batch of sentences one stage at a time, so that each stage's code and tables stay in the
// processor's caches. No sentence's result depends on the others. Any thread may call it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "document/parsed_sentence.h"

namespace thence {

std::vector<ParsedSentence> read_sentences(std::span<const std::string_view> texts);

}  // namespace thence
