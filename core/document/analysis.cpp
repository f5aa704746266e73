#include "document/analysis.h"

#include <algorithm>

#include "document/parsed_sentence.h"

namespace thence {

std::string_view Analysis::prose_of(const Time& time) const {
  return slice(parse(time.sentence).text, time.expression->span);
}

const SentenceFacts& Analysis::facts(SentenceId id) const { return parsed[id]->facts; }

FactsOf Analysis::facts_of() const {
  return [this](SentenceId id) -> const SentenceFacts& { return facts(id); };
}

std::span<const Time> Analysis::times_in(SentenceId id) const {
  return std::ranges::equal_range(times, id, {}, &Time::sentence);
}

std::span<const Event> Analysis::events_in(SentenceId id) const { return in_sentence(events, id); }

std::optional<EventId> Analysis::event_at(Place place) const { return find_event(events, place); }

std::optional<EventId> Analysis::clause_event(Place place) const {
  return find_clause_event(events, parse(place.sentence), place);
}

}  // namespace thence
