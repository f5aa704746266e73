// Orders two events by what their words mean: a marriage comes before the divorce from the same
// person, and a first son before a second.
#pragma once

#include <optional>

#include "entities/events/event_pair.h"

namespace thence {

// The one of the two mentions that must come first, if either must.
std::optional<EventMentionId> first_by_meaning(const EventText&, EventMentionId,
                                               EventMentionId other);

}  // namespace thence
