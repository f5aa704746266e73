// Looks up a noun's lemma and semantic class, in a table that core/train/nouns.py makes from
// WordNet.
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

// The numbers of WordNet's lexicographer files for nouns. Only those in use are listed.
enum class NounField : std::uint8_t {
  kUnknown = 0,
  kAct = 4,
  kAnimal = 5,
  kArtifact = 6,
  kCognition = 9,
  kCommunication = 10,
  kEvent = 11,
  kGroup = 14,
  kLocation = 15,
  kPerson = 18,
  kPossession = 21,
  kProcess = 22,
  kQuantity = 23,
  kState = 26,
  kTime = 28,
};

struct Noun {
  // The hash of its singular, or of the word itself if it is not in the table.
  std::uint32_t lemma = 0;
  // The Verb::lemma of the verb whose event the noun names, as "death" names "die". 0 if none.
  std::uint32_t verb = 0;
  NounField field = NounField::kUnknown;  // The class of its commonest sense.
  bool happens = false;                   // One of its common senses is an act or an event.
  bool lasts = false;                     // One of them is a period: "reign", "term".
};

Noun look_up_noun(std::string_view folded);

}  // namespace thence
