// What a time expression does to the story that it stands in: it moves it, or only looks from it.
#pragma once

#include <cstdint>
#include <optional>

#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

struct Stance {
  enum class Kind : std::uint8_t {
    kMoves,       // "On Thursday they drove north."
    kLooksBack,   // "She had left on Monday."
    kLooksAhead,  // "He would come on Friday."
    kIsToday,     // "'It's Tuesday,' she said."
    kAside,       // A habit, a title, a supposition.
  };

  Kind kind = Kind::kAside;
  const Clause* clause = nullptr;  // The one that it dates.
};

Stance stance_of(const Passage&, const SentenceFacts&, TimeId);

// Whether the narrator tells the clause as it happens, and not as background, speech or a plan.
bool is_narrated(const PlacedSentence&, const Occurrence&);

// The N of a line or heading that opens with "Day N".
std::optional<int> day_named(const PlacedSentence&);

}  // namespace thence
