// How one sentence tells distant ones about itself. A stage files a note under a key, such as "the
// deaths of this person", and a later stage looks the key up from any sentence.
#pragma once

#include <cstdint>
#include <optional>

#include "chronology/conflict.h"
#include "entities/entities.h"

namespace thence {

struct NoteKey {
  // Only one stage files notes of each kind, and each key is always looked up in the same way.
  enum class Kind : std::uint8_t {
    // These have no notes, and only track who has read something.
    kSentence,  // A distant sentence's words, times or coreference links.
    kPoints,    // Which points of a sentence have nodes.
    kTopic,     // The document's topic.

    kYear,  // A year that is written.
    kSigning,
    kEventByWord,
    kEventByClass,
    kEventByEntity,
    kHistory,  // The dated occurrences of a thing.
    kSpanEndingIn,
    kSpanOf,
    kUnanchoredLength,
    kStatedDeath,
    kRecordedDeath,  // From the settings, or from a line such as "Died: 3 May 1990".
    kNarratedDeath,
    kHasLife,  // The entity has a birth, a death or an age.
    kHasAge,
    kHasMilestone,
    kFounding,
    kInauguration,
    kFirstName,
    kWordOfName,
    kBirthDate,
    kDeathDate,
  };

  Kind kind = Kind::kSentence;
  std::uint64_t value = 0;  // An entity's key, a sentence's handle, a hash or a number.
  std::uint8_t variant = 0;

  friend constexpr auto operator<=>(const NoteKey&, const NoteKey&) = default;
};

// What its fields mean depends on the key's kind.
struct Note {
  PlacedPoint first;
  std::optional<PlacedPoint> second;
  std::uint32_t number = 0;

  friend constexpr bool operator==(const Note&, const Note&) = default;
};

// Which of a key's notes, in reading order, a lookup wants. A change to any other leaves its
// result as it was.
struct Lookup {
  enum class Kind : std::uint8_t {
    kAny,  // Only whether there is one.
    kFirst,
    kLast,
    kAround,  // So many on each side of the sentence.
  };

  Kind kind = Kind::kAny;
  std::uint32_t count = 0;

  static constexpr Lookup first(std::uint32_t count) { return {Kind::kFirst, count}; }
  static constexpr Lookup last(std::uint32_t count) { return {Kind::kLast, count}; }
  static constexpr Lookup around(std::uint32_t count) { return {Kind::kAround, count}; }
  static constexpr Lookup all() { return first(UINT32_MAX); }
  friend constexpr bool operator==(const Lookup&, const Lookup&) = default;
};

}  // namespace thence
