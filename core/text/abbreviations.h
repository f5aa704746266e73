// Which words take a full stop that need not end their sentence.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

enum class Abbreviation : std::uint8_t {
  kNone,
  kLeading,       // Something always follows: "Mr.", "e.g.", an initial.
  kBeforeNumber,  // An ordinary word, unless a number follows: "No. 5", "Mar. 3".
  kClosing,       // May also end a sentence: "Inc.", "U.S.", "p.m.".
};

// `word` is as written, without its last full stop.
Abbreviation abbreviation_kind(std::string_view word);

// Whether the word, with its capital, is far likelier to open a sentence than to be in a name.
bool opens_sentences(std::string_view word);

}  // namespace thence
