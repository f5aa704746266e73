// The calendar arithmetic of evaluation. It completes a partial time, such as "5 March" or
// "Friday", from a time that contains it or lies near it, and applies offsets.
#pragma once

#include <cstdint>
#include <optional>

#include "timex/meaning.h"

namespace thence::grammar {

// Where a time is expected to lie, relative to its reference time.
enum class ExpectedSide : std::uint8_t {
  kBefore,      // Strictly before: "last Friday".
  kUpTo,        // At or before: the start of a range, counted from its end.
  kPast,        // Before, by the tense, unless a later occurrence is much nearer.
  kLikelyPast,  // Probably before, with no tense to go by: "the June agreement".
  kSame,        // In the same week or year: "this Friday".
  kNearest,
  kLikelyLater,  // Probably after, since a story tends to move forward.
  kFuture,       // After, by the tense, unless an earlier occurrence is much nearer.
  kFrom,         // At or after: the end of a range, counted from its start.
  kAfter,        // Strictly after: "next Friday".
};

// The unit in which the time recurs: a year for "5 March", a week for "Friday". None for a time
// that needs no reference.
std::optional<Grain> cycle_of(const Meaning&);

// Completes partial fields, a holiday or an nth day from the time that contains it. Fields that
// `whole` does not determine stay unknown.
CalendarTime place_within(const Meaning&, const CalendarTime& whole);

// The occurrence nearest to `reference` on the given side. If the story is known to reach the time
// `next` later on, an occurrence before `next` is preferred.
CalendarTime place_near(const Meaning&, const CalendarTime& reference, ExpectedSide,
                        const std::optional<CalendarTime>& next = {});

// Moves `from` by an offset, and gives the result the offset's grain.
CalendarTime apply_offset(const Meaning&, const CalendarTime& from);

// Expands a two-digit year to the latest one that is at most 15 years after `reference`.
int with_century(int two_digits, int reference);

// From the middle of one to the middle of the other. Nothing unless both are known.
std::optional<double> days_between(const CalendarTime& from, const CalendarTime& to);

}  // namespace thence::grammar
