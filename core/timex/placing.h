// The calendar's part in evaluating: puts a time that lacks its larger fields, such as "5 March"
// or "Friday", inside another time or near one.
#pragma once

#include <cstdint>
#include <optional>

#include "timex/meaning.h"

namespace thence::grammar {

// On which side of its reference a time is expected.
enum class Side : std::uint8_t {
  kBefore,  // "last Friday".
  kUpTo,    // The start of a range, from its end.
  kPast,    // By the tense, which a much nearer time may overrule.
  kLately,  // "the June agreement", which tense says nothing of.
  kSame,    // "this Friday".
  kNearest,
  kOnward,  // A story tends to move forward.
  kFuture,  // By the tense.
  kFrom,    // The end of a range, from its start.
  kAfter,   // "next Friday".
};

// The unit in which the time comes round again: a year for "5 March", a week for "Friday". None
// for a time that needs no reference.
std::optional<Grain> cycle_of(const Meaning&);

// Fields, a holiday or an nth day, within `whole`. What that does not settle stays unknown.
CalendarTime place_within(const Meaning&, const CalendarTime& whole);

// The occurrence that lies on the given side of `reference`, and nearest to it. Where the story is
// known to reach `next` afterwards, one that comes before that is preferred.
CalendarTime place_near(const Meaning&, const CalendarTime& reference, Side,
                        const std::optional<CalendarTime>& next = {});

// `from`, moved by an offset and given its grain.
CalendarTime apply_offset(const Meaning&, const CalendarTime& from);

// The year that ends in two digits, up to a few years after `reference`.
int with_century(int two_digits, int reference);

// From the middle of one to the middle of the other. Nothing unless both are known.
std::optional<double> days_between(const CalendarTime& from, const CalendarTime& to);

}  // namespace thence::grammar
