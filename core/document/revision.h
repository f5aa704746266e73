// How one version of an Analysis differs from the one before.
#pragma once

#include "base/splice.h"
#include "syntax/placed_sentence.h"

namespace thence {

struct Revision {
  // Nothing of the old version holds, and the rest is not to be read.
  bool whole = true;
  Splice bytes;
  Splice sentences;
  Splice times;
  // Outside these, the words and the values of times are as they were.
  SentenceRange reworded;
  // And outside these, which hold them, so are the events and each "then".
  SentenceRange replaced;
};

}  // namespace thence
