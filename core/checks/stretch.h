// Pairs of times that are the start and the end of one thing.
#pragma once

#include <cstdint>
#include <vector>

#include "timex/time.h"

namespace thence::checks {

class Draft;

struct Stretch {
  enum class Kind : std::uint8_t {
    kRange,    // "from 1990 to 1995", "1990–95".
    kBetween,  // "between 1990 and 1995", which may only bound what happened.
    kTold,     // "began in 1990 and ended in 1995", perhaps in two sentences.
  };

  TimeId start = 0;
  TimeId end = 0;
  Kind kind = Kind::kRange;
};

// Those that end in this sentence, in the order of their ends.
std::vector<Stretch> find_stretches(const Draft&, SentenceId);

// Its first token, with the word that opens it: "from".
TokenId opener_of(const Draft&, const Stretch&);

}  // namespace thence::checks
