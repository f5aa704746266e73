// Classifies what a time expression does in a narrative: it moves the story to that time, or only
// refers to it from where the story stands.
#pragma once

#include <cstdint>
#include <optional>

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

struct StoryRole {
  enum class Kind : std::uint8_t {
    kMoves,       // "On Thursday they drove north."
    kLooksBack,   // "She had left on Monday."
    kLooksAhead,  // "He would come on Friday."
    kIsToday,     // "'It's Tuesday,' she said."
    kAside,       // A habit, a title, a supposition.
  };

  Kind kind = Kind::kAside;
  const Clause* clause = nullptr;  // The clause that the time dates.
};

StoryRole story_role_of(const Passage&, const SentenceFacts&, TimeId);

// Whether the clause narrates an event as it happens, and is not background, speech or a plan.
bool is_narrated(const PlacedSentence&, const Occurrence&);

// The N of a line or heading that opens with "Day N".
std::optional<int> day_named(const PlacedSentence&);

}  // namespace thence
