// What the encoder sees of a word, as core/train/words.py has it: its form twice, two endings, its
// beginning and its shape, each hashed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace thence {

using WordFeatures = std::array<std::uint32_t, 6>;

// The word keeps its capitals, but its quotation marks and dashes are straightened.
WordFeatures word_features(std::string_view word);

}  // namespace thence
