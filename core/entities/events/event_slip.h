// Judges a link whose two dates disagree: is one date a slip, or is the link wrong? The same day of
// another year suggests a slip, and so does a date that breaks a rising sequence. The model was
// trained to tell random slips, inserted into real pairs, from pairs that really disagree.
#pragma once

#include "entities/event_links.h"
#include "entities/events/event_index.h"
#include "learn/hashed_features.h"

namespace thence {

// A mention and one of its candidates, with the dates to weigh.
struct DatedPair {
  EventMentionId id = 0;
  EventMentionId other = 0;
  EventDate date;
  EventDate other_date;

  // The order of the mention that comes first in the text, relative to the other.
  DateOrder order() const {
    return id < other ? compare(date, other_date) : compare(other_date, date);
  }
};

// The features of two dates that disagree. For kBefore, the candidate comes first in the text and
// has the later date.
Features slip_features(const EventIndex&, EventLink::Kind, const DatedPair&);

// The probability that the link is right and a date is a slip. `probability` is that of the link
// from the words alone.
float slip_probability(EventLink::Kind, const Features&, float probability);

}  // namespace thence
