// Finds the dated entries of diaries and letters. The date that heads an entry is "today" for the
// text that follows it.
#pragma once

#include <optional>
#include <span>

#include "timex/time.h"

namespace thence {

// Whether the time heads an entry. It must have a day and a month, and stand in a heading, on a
// short line, or alone at the start of a paragraph.
bool heads_entry(std::span<const PlacedSentence>, const Time&);

// The time that heads the entry which contains the sentence. `before` holds the evaluated times
// that precede it. An entry ends at the next heading.
std::optional<TimeId> entry_of(std::span<const PlacedSentence>, std::span<const Time> before,
                               SentenceId);

// Whether the entry has used "I" or "we" by this sentence, as a diary does. If not, its date may
// only open a scene, and the story may have moved on since.
bool is_first_person_entry(std::span<const PlacedSentence>, const Time& head, SentenceId);

}  // namespace thence
