// Chooses the links of one mention: at most one to the same event, and one to an event that it is
// ordered against.
#pragma once

#include <vector>

#include "entities/event_links.h"
#include "entities/events/event_pair.h"

namespace thence {

struct EventPartner {
  EventMentionId from = 0;
  EventMentionId to = 0;
  EventLink::Kind kind = EventLink::Kind::kSame;
  bool from_is_first = false;  // For kBefore.
  Basis basis = Basis::kGuessed;
  float probability = 0;
};

// Whether the pair model is allowed to make this kind of link between a mention and its candidate.
bool may_question(const EventText&, EventLink::Kind, EventMentionId, EventMentionId other);

// It reads only the mention's windows in EventIndex, which incremental updates depend on.
void find_partners(const EventText&, EventMentionId, std::vector<EventPartner>& into);

}  // namespace thence
