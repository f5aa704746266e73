#include "discourse/events.h"

#include <unordered_set>

#include "discourse/sequence.h"
#include "discourse/then_dating.h"
#include "then/antecedent.h"

namespace thence {
namespace {

// An event's reference time is better than a guess only if its own time expression and preposition
// agree with it.
Basis basis_of(const Passage& passage, const Event& event) {
  const std::optional<TimeId> time = event.own_time;
  const bool agrees = time && passage.value_of(time) == passage.value_of(event.reference_time) &&
                      event.anchor == anchor_of_preposition(passage.role(*time).preposition);
  return agrees ? passage.times()[*time].basis : Basis::kGuessed;
}

// A noun or adjective takes its own time, or else that of its clause.
void place_other_words(const Passage& passage, std::span<Event> events) {
  for (Event& event : events) {
    if (event.clause) continue;
    const auto host = find_clause_event(events, passage.parse(event.place.sentence), event.place);
    if (event.own_time) {
      event.reference_time = event.own_time;
      event.anchor = anchor_of_preposition(passage.role(*event.own_time).preposition);
      event.basis = basis_of(passage, event);
    } else if (host) {
      event.reference_time = events[*host].reference_time;
      event.anchor = events[*host].anchor;
    }
  }
}

void value_antecedent(const Passage& passage, std::span<const Event> events,
                      std::optional<Antecedent>& antecedent) {
  if (!antecedent || antecedent->time || antecedent->kind == AntecedentKind::kNone) return;
  const std::optional<EventId> id = find_event(events, antecedent->word);
  if (id && events[*id].anchor == Anchor::kAt && events[*id].reference_time) {
    antecedent->value = passage.value_of(events[*id].reference_time);
  }
}

}  // namespace

std::vector<Event> list_events(const Passage& passage, SentenceRange sentences) {
  std::vector<Event> events;
  for (SentenceId id = sentences.start; id < sentences.end; ++id) {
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
      if (verb) event.clause = &parse.clauses[*word.clause];
    }
  }
  return events;
}

ReferenceLookup reference_lookup(const Passage& passage, std::span<const Event> events) {
  return [&passage, events](Place word) {
    const auto id = find_clause_event(events, passage.parse(word.sentence), word);
    return id ? ClauseReference{events[*id].tracked_time, name(events[*id].tracked_anchor)}
              : ClauseReference();
  };
}

void place_events(const Passage& passage, SentenceId sentence, std::span<Then> thens,
                  std::span<Anaphor> cousins, std::span<Event> events, Method method,
                  Answers* answers) {
  const std::span<Event> own = in_sentence(events, sentence);
  for (Event& event : own) {
    event.reference_time = event.tracked_time;
    event.anchor = event.tracked_anchor;
    event.basis = event.clause ? basis_of(passage, event) : Basis::kGuessed;
    event.follows.reset();
  }
  for (Then& then : thens) {
    if (then.then_class == ThenClass::kAnaphoric && method == Method::kDefault)
      find_antecedent(passage, reference_lookup(passage, events), then,
                      then.awaits_class ? nullptr : answers);
    if (then.then_class == ThenClass::kSequential) join_to_preceding_event(passage, then, events);
    if (method == Method::kDefault) date_by_then(passage, then, events);
  }
  for (Anaphor& cousin : cousins)
    find_antecedent(passage, reference_lookup(passage, events), cousin, answers);
  place_other_words(passage, own);
  const auto give_values = [&](Anaphor& anaphor) {
    value_antecedent(passage, events, anaphor.antecedent);
    value_antecedent(passage, events, anaphor.rival);
  };
  std::ranges::for_each(thens, give_values);
  std::ranges::for_each(cousins, give_values);
}

void derive_moves(const Passage& passage, std::span<Event> events) {
  std::string_view current = passage.today_value();
  std::unordered_set<std::string_view> seen{current};
  for (Event& event : events) {
    const std::string_view reference = passage.value_of(event.reference_time);
    event.move = Move::kKeep;
    if (!event.clause || reference == current) continue;
    current = reference;
    event.move = seen.insert(current).second ? Move::kShift : Move::kRevert;
  }
}

}  // namespace thence
