// Weighs a link that two dates deny: is one date a slip, or is the link wrong? The same day of
// another year speaks for a slip, as does a date that drops out of a rising run. It learnt from
// slips that were made at random in real pairs, against the pairs that really disagree.
#pragma once

#include "entities/event_links.h"
#include "entities/events/event_index.h"
#include "learn/features.h"

namespace thence {

// A mention and one of its candidates, with the dates to weigh.
struct DatedPair {
  EventMentionId id = 0;
  EventMentionId other = 0;
  EventDate date;
  EventDate other_date;

  // How the one that is told first lies against the other.
  DateOrder order() const {
    return id < other ? compare(date, other_date) : compare(other_date, date);
  }
};

// For two dates that disagree. For kBefore, the candidate is told first and has the later date.
Features slip_features(const EventIndex&, EventLink::Kind, const DatedPair&);

// `probability` is that of the link, from the words alone.
float slip_probability(EventLink::Kind, const Features&, float probability);

}  // namespace thence
