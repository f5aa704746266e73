// Splits the blocks that an edit has replaced into sentences. In a long block, the sentences that
// are far from the edit are kept.
#pragma once

#include <span>
#include <vector>

#include "markup/reread.h"
#include "syntax/placed_sentence.h"

namespace thence {

// Updates `sentences` to match `blocks`, and returns which were replaced. The new ones have no
// parse yet. A kept sentence may still have to learn that a quotation was opened or closed above
// it.
Splice resplit(std::vector<PlacedSentence>& sentences, std::span<const Block> blocks,
               const ProseChange&);

}  // namespace thence
