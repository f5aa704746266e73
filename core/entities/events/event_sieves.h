// Rules that find the antecedent of an event from its wording: a name or a defined term, "that
// fire", "his marriage", "after the mill closed".
#pragma once

#include <optional>

#include "entities/events/event_index.h"

namespace thence {

enum class EventSieve : std::uint8_t {
  kDefinedTerm,
  kName,
  kTitleAndYear,  // "Solaris (1972)".
  kDemonstrative,
  kParticipant,  // "His marriage", "the closure of the mill", "after he retired".
  kDefinite,
  kDay,       // "Tuesday's fire", just after "a fire".
  kSchedule,  // "The exam is on 4 March", said twice.
};

struct EventAntecedent {
  EventMentionId id = 0;
  EventSieve sieve = EventSieve::kDefinite;
  Basis basis = Basis::kGuessed;
  float probability = 0;
};

std::optional<EventAntecedent> antecedent_by_wording(const EventIndex&, EventMentionId);

// Whether everything that the first mention says of its event is said of the other too.
bool fits(const PlacedEvent&, const PlacedEvent& other);

enum class ParticipantMatch : std::uint8_t {
  kAbsent,
  kUnknown,
  kDifferent,
  kSameWord,
  kSameEntity
};

// The entities are given as in EventContext.
ParticipantMatch match(const Participant&, std::uint32_t entity, const Participant& other,
                       std::uint32_t other_entity);

}  // namespace thence
