// How one version of an Analysis differs from the one before.
#pragma once

#include "base/splice.h"
#include "syntax/placed_sentence.h"

namespace thence {

struct Revision {
  // Everything may have changed, and the other fields must not be read.
  bool whole = true;
  Splice bytes;
  Splice sentences;
  Splice times;
  // Outside these sentences, the words and the values of times are unchanged.
  SentenceRange reworded;
  // Outside these, which include `reworded`, the events and each "then" are unchanged too.
  SentenceRange replaced;
};

}  // namespace thence
