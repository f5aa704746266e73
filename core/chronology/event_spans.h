// Finds pairs of dated events that start and end one thing ("joined", "left"), or of which one
// presupposes the other ("built", "demolished"), and constrains their order.
#pragma once

#include <vector>

#include "chronology/fact_graph.h"

namespace thence {

// A start and an end that are more than this many sentences apart are only guessed to be a pair.
inline constexpr SentenceId kEventSpanReach = 2;

// The start and the end of one thing ("joined in 1950", "left in 1960"). A length nearby may
// measure it.
struct EventSpan {
  PlacedPoint start;
  PlacedPoint end;
  PlacedPoint host;  // The occurrence that ends the span, or that lasts throughout it.
  bool is_range = false;
};

// Notes the dated occurrences of each thing, for `place_event_spans` in a later stage.
void note_histories(FactGraph&, SentenceId);
void place_event_spans(FactGraph&, SentenceId);

// Both are in the reading order of the spans' ends. The second gives no more than `most`.
std::vector<EventSpan> spans_ending_in(const FactGraph&, SentenceRange);
std::vector<EventSpan> spans_of(const FactGraph&, EntityId, std::uint32_t most);

}  // namespace thence
