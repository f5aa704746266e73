// Finds the paragraphs, headlines and list items of text that has no markup, as a reader would:
// from the lengths of the lines, and from how each starts and ends. Commit messages and e-mail
// share it.
#pragma once

#include <span>

#include "markup/prose_builder.h"
#include "markup/scan.h"

namespace thence {

// A line longer than this is not hard-wrapped, so its line break is deliberate.
inline constexpr std::size_t kWidestWrap = 140;

// Whether a line starts a block depends only on the lines that lie within this many bytes of it.
inline constexpr std::size_t kLineContextBytes = 2048;

using ReadWords = void (*)(ProseBuilder&, Range);

inline void read_bare_words(ProseBuilder& prose, Range words) { prose.text(words); }

void read_plain_lines(ProseBuilder&, std::span<const SourceLine>, ReadWords = read_bare_words);

}  // namespace thence
