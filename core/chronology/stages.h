// The steps that add a sentence's facts and notes to the graph. chronology.cpp says in which stage
// each runs.
#pragma once

#include "chronology/fact_graph.h"

namespace thence {

// Constrains each time expression to the part of the calendar that its own words give.
void place_times(FactGraph&, SentenceId);
// Notes the deaths that the sentence states, for FactGraph::has_died.
void note_deaths(FactGraph&, SentenceId);
void place_stated_facts(FactGraph&, SentenceId);
void place_event_links(FactGraph&, SentenceId);
// Links the event that a step or an age counts from, or ends at, to a dated mention of the same
// event elsewhere in the text.
void place_anaphoric_events(FactGraph&, SentenceId);
// Guesses the start, and if need be the end, of each length whose sentence gives neither.
void place_unanchored_lengths(FactGraph&, SentenceId);
// Finds the person whom a line such as "Born: 3 May 1920" is about.
void join_records(FactGraph&, SentenceId);
void place_deeds(FactGraph&, SentenceId);
void place_deeds_of_the_dead(FactGraph&, SentenceId);

}  // namespace thence
