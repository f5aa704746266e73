// Groups the occurrences that are mentions of one event, by following the likely links.
#pragma once

#include <vector>

#include "entities/event_links.h"

namespace thence {

struct GroupedOccurrence {
  PlacedOccurrence place;
  Basis basis = Basis::kStated;  // That of its firmest link. A group's first member is stated.
};

// Only the groups that span several sentences. The groups, and the members of each, are in reading
// order.
std::vector<std::vector<GroupedOccurrence>> group_events(const EventLinks&);

}  // namespace thence
