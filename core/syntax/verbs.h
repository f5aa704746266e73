// What kind of verb a word is, from WordNet and from how the corpora use it
// (core/train/lexicon.py).
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

struct Verb {
  std::uint32_t lemma = 0;  // The hash of its base form, or of the word where that is unknown.
  std::uint8_t field = 0;   // WordNet's file for its first sense, such as motion. 0 if unknown.
  bool reporting = false;
  bool stative = false;
  bool accomplishment = false;
};

Verb look_up_verb(std::string_view folded);

}  // namespace thence
