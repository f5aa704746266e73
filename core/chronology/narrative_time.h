// Dates what has no date of its own from its context: either the time of writing, or the time that
// the narrative has reached at its sentence.
#pragma once

#include "chronology/fact_graph.h"

namespace thence {

// Constrains a point to a day, give or take `slack` seconds, unless the point has a node already.
void place_on_day(FactGraph&, PlacedPoint, const CalendarTime&, std::int64_t slack, Confidence);

// Dates the "now" that the fact refers to. Returns false if the text does not say when that is.
bool place_now(FactGraph&, SentenceId, const Fact&);

// Constrains a point to the date of its paragraph, its diary entry or its scene, give or take some
// months. `cue` is the words that mention the point. Returns false if the text gives no such date.
bool place_in_narrative(FactGraph&, PlacedPoint, TokenRange cue);

// Extends a date that opens a sentence to the verbs after the first. "In 1893 he fell in, and
// drowned" dates the drowning too.
void place_at_opening_date(FactGraph&, PlacedPoint event);

// Dates an age from its context, if its own clause has no date.
void date_age(FactGraph&, SentenceId, const Fact&);

// Notes whether the sentence is a line such as "Dated 2 October 2017", for `place_now`.
void note_signings(FactGraph&, SentenceId);

}  // namespace thence
