// Looks up a verb's lemma and semantic class, in a table that core/train/lexicon.py makes from
// WordNet and the training corpora.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

// The numbers of WordNet's lexicographer files for verbs. Only those in use are listed.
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
  // The hash of its base form, or of the word itself if it is not in the table.
  std::uint32_t lemma = 0;
  VerbField field = VerbField::kUnknown;  // The class of its commonest sense.
  bool reporting = false;
  bool stative = false;
  bool accomplishment = false;
};

Verb look_up_verb(std::string_view folded);

}  // namespace thence
