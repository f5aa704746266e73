// Tells English from other languages by their commonest words, so that a passage in German or
// Spanish gets no findings. It reads only the text around the given position, which takes a few
// microseconds.
#pragma once

#include <cstdint>

#include "markup/prose.h"

namespace thence {

// How many blocks on either side are consulted when a block is too short to judge.
inline constexpr std::uint32_t kLanguageNeighbours = 6;

// `at` is a byte of the source, in or near that block. Where neither the block nor those near it
// show a language, the text counts as English.
bool is_english_at(const Prose&, std::uint32_t block, std::uint32_t at);

}  // namespace thence
