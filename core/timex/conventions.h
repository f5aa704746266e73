// What a whole document shows about how to read its times.
#pragma once

#include <optional>
#include <span>

#include "timex/time.h"

namespace thence::grammar {

struct Conventions {
  // It tells of a time apart from that of its writing, as history and fiction do. A bare "5 March"
  // is then in the story's year, and not near the document's date.
  bool narrative = false;
  // Whether 03/04/2021 has the day first, where the document's other dates in digits agree.
  std::optional<bool> day_first;
  // The same, by how it writes dates in words. That is enough only for a guess.
  bool spells_day_first = false;
};

// `times` need only their expressions.
Conventions conventions_of(std::span<const Time> times, const DocumentDate&);

// A date in digits, with its day and month exchanged.
Meaning with_day_first(Meaning);

// The innermost meaning, on which the others rest.
const Meaning& root_of(const Meaning&);

// The order that a date's own weekday shows.
std::optional<bool> day_first_by_weekday(const Meaning&);

}  // namespace thence::grammar
