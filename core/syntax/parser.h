// Tags and parses a sentence with the encoder and its heads. Any thread may call it.
#pragma once

#include <span>
#include <vector>

#include "learn/encoder.h"
#include "syntax/parse.h"

namespace thence {

std::vector<WordFeatures> features_of(const Sentence&);

// The words' embeddings, before any layer.
Matrix embed_words(std::span<const WordFeatures>);

// A vector for each word.
Matrix encode_words(std::span<const WordFeatures>);

// `vectors` must come from encode_words() for this sentence, which must have at least one token.
Parse parse_sentence(Sentence, const Matrix& vectors);

}  // namespace thence
