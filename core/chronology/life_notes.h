// Notes what each sentence says of someone's birth, death or age, so that their deeds anywhere in
// the text can be held to it.
#pragma once

#include <optional>
#include <vector>

#include "chronology/fact_graph.h"

namespace thence {

// Adds the dates from the settings, for the known people whom the sentence introduces.
void place_known_people(FactGraph&, SentenceId);
// Notes the sentence's births, deaths and ages, and puts each death after its birth.
void note_lives(FactGraph&, SentenceId);
// For a birth or a death that comes from the settings or from a record.
void note_recorded(FactGraph&, EntityId, Point::Kind birth_or_death);

// The mentions, by index, with which the sentence introduces an entity, in the entities' order.
std::vector<std::uint32_t> introductions(const FactGraph&, SentenceId);

// The rest may be called in any stage after those above.

// Whether the text gives the entity a birth, a death or an age.
bool has_life(const FactGraph&, EntityId);
// Whether the text, a record or the settings give the entity a death.
bool is_dead(const FactGraph&, EntityId);
// The first few sentences that narrate the entity's death. Life dates in brackets do not.
std::vector<SentenceId> death_sentences(const FactGraph&, EntityId);
// The first date that is given for a thing's founding.
const Time* founding_of(const FactGraph&, EntityId);
// If a thing has an age but no founding, its age counts from when it was first opened, built or
// launched. This is that event.
std::optional<PlacedPoint> inauguration_of(const FactGraph&, EntityId);

}  // namespace thence
