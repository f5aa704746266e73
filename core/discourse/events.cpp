#include "discourse/events.h"

#include <unordered_set>

#include "discourse/paper_anchors.h"
#include "discourse/reference.h"
#include "discourse/sequence.h"
#include "then/antecedent.h"

namespace thence {
namespace {

// A noun or adjective stands at its own time, or else where its clause does.
void place_other_words(const Passage& passage, std::span<Event> events) {
  for (Event& event : events) {
    if (event.clause) continue;
    const auto host = find_clause_event(events, passage.parse(event.place.sentence), event.place);
    if (event.own_time) {
      set_reference(passage, event.own_time, event);
      event.anchor = anchor_of_preposition(passage.role(*event.own_time).preposition);
      event.basis = basis_of(passage, event);
    } else if (host) {
      event.reference = events[*host].reference;
      event.reference_calendar = events[*host].reference_calendar;
      event.reference_time = events[*host].reference_time;
      event.anchor = events[*host].anchor;
    } else {
      set_reference(passage, std::nullopt, event);
    }
  }
}

void derive_moves(const Passage& passage, std::span<Event> events) {
  std::string_view current = passage.today_value();
  std::unordered_set<std::string_view> seen{current};
  for (Event& event : events) {
    if (!event.clause || event.reference == current) continue;
    current = event.reference;
    event.move = seen.insert(current).second ? Move::kShift : Move::kRevert;
  }
}

void value_antecedent(std::span<const Event> events, std::optional<Antecedent>& antecedent) {
  if (!antecedent || antecedent->time || antecedent->kind == AntecedentKind::kNone) return;
  const std::optional<EventId> id = find_event(events, antecedent->word);
  if (id && events[*id].anchor == Anchor::kAt && events[*id].reference_time) {
    antecedent->value = events[*id].reference;
  }
}

}  // namespace

std::vector<Event> list_events(const Passage& passage) {
  std::vector<Event> events;
  for (SentenceId id = 0; id < passage.size(); ++id) {
    const PlacedSentence& sentence = passage.sentences()[id];
    const Parse& parse = *sentence.parse;
    for (TokenId token = 0; token < parse.size(); ++token) {
      const Word& word = parse.words[token];
      const bool verb = parse.is_clause_verb(token);
      if (!verb && word.event == EventClass::kNone) continue;
      Event& event = events.emplace_back();
      event.range = sentence.range(token);
      event.place = {id, token};
      event.event_class = word.event;
      event.own_time = passage.time_dating(event.place);
      if (verb) {
        event.clause = &parse.clauses[*word.clause];
        event.clause_range = sentence.range(event.clause->extent);
      }
    }
  }
  return events;
}

void set_reference(const Passage& passage, std::optional<TimeId> time, Event& event) {
  event.reference_time = time;
  event.reference = time ? passage.times()[*time].value : passage.today_value();
  event.reference_calendar = time ? passage.times()[*time].calendar : passage.today();
}

Basis basis_of(const Passage& passage, const Event& event) {
  const std::optional<TimeId> time = event.own_time;
  const bool agrees = time && passage.times()[*time].value == event.reference &&
                      event.anchor == anchor_of_preposition(passage.role(*time).preposition);
  return agrees ? passage.times()[*time].basis : Basis::kGuessed;
}

Story story_of(const Passage& passage, std::span<const Event> events) {
  return [&passage, events](Place word) {
    const auto id = find_clause_event(events, passage.parse(word.sentence), word);
    return id ? Standing{events[*id].reference_time, name(events[*id].anchor)} : Standing();
  };
}

void place_events(const Passage& passage, std::span<Then> thens, std::span<Event> events,
                  Method method) {
  if (method == Method::kPapers) {
    anchor_by_the_paper(passage, events);
  } else {
    track_references(passage, events);
  }
  const Story story = story_of(passage, events);
  for (Then& then : thens) {
    if (then.then_class == ThenClass::kAnaphoric) find_antecedent(passage, story, then, method);
  }
  for (const Then& then : thens) {
    if (then.then_class == ThenClass::kSequential) join_to_preceding_event(passage, then, events);
    if (method == Method::kDefault) date_by_then(passage, then, events);
  }
  if (method == Method::kDefault) derive_moves(passage, events);
  place_other_words(passage, events);
  for (Then& then : thens) {
    value_antecedent(events, then.antecedent);
    value_antecedent(events, then.rival);
  }
}

}  // namespace thence
