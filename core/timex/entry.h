// The entries of a diary, and letters. The date at the head of one is "today" for what follows.
#pragma once

#include <optional>
#include <span>

#include "timex/time.h"

namespace thence {

// Whether the time is a day of a month, in a heading, on a line with little else, or alone
// at the head of a paragraph.
bool heads_entry(std::span<const PlacedSentence>, const Time&);

// The time that heads the sentence's entry, among the evaluated times before it. An entry ends at
// the next heading.
std::optional<TimeId> entry_of(std::span<const PlacedSentence>, std::span<const Time> before,
                               SentenceId);

// Whether the entry has said "I" or "we" by this sentence. Without that, its date may only set a
// scene, from which the story goes on.
bool is_written_on_its_day(std::span<const PlacedSentence>, const Time& head, SentenceId);

}  // namespace thence
