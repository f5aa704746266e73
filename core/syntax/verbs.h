// What kind of verb a word is, from WordNet and from how the corpora use it
// (core/train/lexicon.py).
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

// WordNet's lexicographer files for verbs, as far as they are asked for.
enum class VerbField : std::uint8_t {
  kUnknown = 0,
  kChange = 30,
  kCognition = 31,
  kCommunication = 32,
  kCompetition = 33,
  kContact = 35,
  kMotion = 38,
  kPerception = 39,
  kPossession = 40,
};

struct Verb {
  std::uint32_t lemma = 0;  // The hash of its base form, or of the word where that is unknown.
  VerbField field = VerbField::kUnknown;  // That of its first sense.
  bool reporting = false;
  bool stative = false;
  bool accomplishment = false;
};

Verb look_up_verb(std::string_view folded);

}  // namespace thence
