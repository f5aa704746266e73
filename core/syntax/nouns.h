// What kind of noun a word is, from WordNet (core/train/nouns.py).
#pragma once

#include <cstdint>
#include <string_view>

namespace thence {

// WordNet's lexicographer files for nouns, as far as they are asked for.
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
  std::uint32_t lemma = 0;  // The hash of its singular, or of the word where that is unknown.
  // The lemma of the verb whose happening it names, as in Verb: "die" for "death". Else 0.
  std::uint32_t verb = 0;
  NounField field = NounField::kUnknown;  // That of its first sense.
  bool happens = false;                   // One of its common senses is an act or an event.
  bool lasts = false;                     // One of them is a period: "reign", "term".
};

Noun look_up_noun(std::string_view folded);

}  // namespace thence
