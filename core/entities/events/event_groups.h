// Gathers the occurrences that likely links make one event.
#pragma once

#include <vector>

#include "entities/event_links.h"

namespace thence {

struct GroupedOccurrence {
  PlacedOccurrence place;
  Basis basis = Basis::kStated;  // Of its firmest link. The first of a group is stated.
};

// Those that span several sentences, each in reading order, in the order of their first mentions.
std::vector<std::vector<GroupedOccurrence>> group_events(const EventLinks&);

}  // namespace thence
