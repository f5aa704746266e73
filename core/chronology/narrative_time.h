// When "now" is for a sentence, and where the narrative stands at it. What has no date of its own
// is tied to one of the two.
#pragma once

#include "chronology/ledger.h"

namespace thence {

// Puts a point on a day, give or take some seconds, unless it has a node already.
void place_on_day(Ledger&, PlacedPoint, const CalendarTime&, std::int64_t slack, Confidence);

// Dates the time of writing that the fact speaks of. Returns whether anything says when it is.
bool place_now(Ledger&, SentenceId, const Fact&);

// Puts a point at the date of its paragraph, its diary entry or its scene, give or take some
// months. `cue` are the words that tell of it. Returns whether the text gives such a date.
bool place_in_narrative(Ledger&, PlacedPoint, TokenRange cue);

// "In 1893 he fell in, and drowned": a date that opens its sentence holds for what goes on from the
// first verb.
void place_at_opening_date(Ledger&, PlacedPoint event);

// For an age whose own clause has no date.
void date_age(Ledger&, SentenceId, const Fact&);

}  // namespace thence
