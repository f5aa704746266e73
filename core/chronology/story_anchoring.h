// Anchors the facts that count from somewhere in the story (Point::Kind::kStory), such as "later",
// "she was 45" and "it lasted a week". The text seldom says from where, so each likely answer is a
// reading, and a warning needs all of them to fail.
#pragma once

#include "chronology/fact_graph.h"

namespace thence {

// Adds a fact that has the story at one end or both. Its statement must have been begun.
void place_in_story(FactGraph&, SentenceId, const Fact&, Confidence);

// Adds a length whose start and end are stated elsewhere: "it lasted three weeks", "her twelve-year
// tenure".
void place_length_on_span(FactGraph&, SentenceId, const Fact&, Confidence);

// Adds hours or days that must fit between two times of the story: "She left at nine and drove for
// two hours. At ten she was home."
void place_time_spent(FactGraph&, SentenceId, const Fact&, Confidence);

}  // namespace thence
