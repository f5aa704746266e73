// Recognises abbreviations, whose full stop need not end the sentence.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

enum class Abbreviation : std::uint8_t {
  kNone,
  kLeading,       // Never ends a sentence: "Mr.", "e.g.".
  kBeforeNumber,  // An abbreviation only if a number follows: "No. 5", "Mar. 3".
  kClosing,       // May also end a sentence: "Inc.", "U.S.", "p.m.".
};

// `word` is as written, without its last full stop.
Abbreviation abbreviation_kind(std::string_view word);

// Whether this capitalised word is far likelier to start a sentence than to be part of a name.
bool opens_sentences(std::string_view word);

}  // namespace thence
