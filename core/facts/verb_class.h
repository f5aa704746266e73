// The classes of verbs that say something of time by their meaning: being born, dying, founding,
// beginning, ending and lasting. A noun that is made from such a verb is in its class.
#pragma once

#include <cstdint>

#include "facts/fact.h"

namespace thence {

enum class VerbClass : std::uint8_t {
  kBirth,
  kDeath,
  kKilling,
  kBurial,
  kAppointment,  // Passive, but done only to the living: "was elected", "was arrested".
  kFounding,
  kDissolution,
  kInauguration,  // A thing may count its years from this, though it can happen again.
  kBeginning,     // Its subject is what begins: "the strike began".
  kEnding,
  kLasting,      // Its subject is what goes on: "the war lasted".
  kHappening,    // Its subject is what happens: "the funeral took place".
  kCelebration,  // It happens on the date of its object: "celebrated her birthday".
  kSetting,      // A time is its complement, and not when it happens: "set the tale in 1850".
  kArrival,
  kImplicative,  // It implies that its infinitive happened: "went on to win".
};

// What Occurrence::classes holds for a word.
std::uint64_t classes_of(const Parse&, TokenId word, std::uint32_t lemma);

constexpr bool is_in(VerbClass wanted, const Occurrence& occurrence) {
  return (occurrence.classes >> static_cast<int>(wanted) & 1) != 0;
}

// The probability that marks a birth which is likely only if another was mentioned just before:
// "Tom followed in May".
inline constexpr float kBirthByContext = 0.1F;

// Whether the clause describes a state: its verb is a copula or is stative.
bool is_state(const Parse&, const Clause&);

// How two occurrences with the same subject are related.
enum class Succession : std::uint8_t {
  kNone,
  kStage,  // The second presupposes the first: "built" and "demolished", "closed" and "reopened".
  kSpan,   // The first opens a state that the second closes: "joined" and "left".
};

// The occurrence's classes that are specific enough to identify an event. Two verbs that share one
// may describe the same event: "came" and "arrived".
std::uint64_t distinctive_classes(const Occurrence&);

// Whether the verb opens a state that lasts: "joined", "arrived".
bool opens_state(const Occurrence&);

Succession succession_of(const Occurrence& first, const Occurrence& second);

}  // namespace thence
