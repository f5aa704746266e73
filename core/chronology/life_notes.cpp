#include "chronology/life_notes.h"

#include <algorithm>

#include "chronology/windows.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"

namespace thence {
namespace {

using Kind = Fact::Kind;
using Key = NoteKey::Kind;

const Join* owner_of(const FactGraph& graph, PlacedPoint point) {
  return point.is_of_a_life() ? graph.join_at({point.sentence, point.point.index}) : nullptr;
}

void note_milestone(FactGraph& graph, const PlacedFact& fact, EntityId id) {
  graph.file(graph.key_of(Key::kHasLife, id));
  if (!graph.is_person(id)) graph.file(graph.key_of(Key::kHasMilestone, id));
  if (fact.to.point.kind == Point::Kind::kBirth) {
    if (!graph.is_person(id) && graph.date_of(fact.from))
      graph.file(graph.key_of(Key::kFounding, id), {fact.from});
    return;
  }
  if (fact.from.point.kind == Point::Kind::kStart)
    graph.file(graph.key_of(Key::kNarratedDeath, id));
  const TokenId token = fact.to.point.index;
  graph.begin_statement(Kind::kLife, fact.to.sentence, {token, token + 1});
  graph.add({fact.to.sentence, Point::birth(token)}, fact.to, kNotEarlier, {Basis::kDerived});
}

void note_inaugurations(FactGraph& graph, SentenceId id) {
  const std::vector<Occurrence>& occurrences = graph.facts(id).occurrences;
  for (OccurrenceId n = 0; n < occurrences.size(); ++n) {
    const PlacedPoint event{id, Point::start(n)};
    if (!is_in(VerbClass::kInauguration, occurrences[n]) ||
        occurrences[n].modality > Modality::kReported || !graph.date_of(event) ||
        !graph.has_node(event))
      continue;
    const Join* join = graph.join_at(id, theme_of(occurrences[n]));
    if (join && !graph.is_person(join->entity))
      graph.file(graph.key_of(Key::kInauguration, join->entity), {event});
  }
}

}  // namespace

std::vector<std::uint32_t> introductions(const FactGraph& graph, SentenceId id) {
  const std::span<const std::optional<Join>> joins = graph.joins(id);
  std::vector<std::uint32_t> mentions;
  for (std::uint32_t n = 0; n < joins.size(); ++n) {
    if (joins[n] && graph.entity(joins[n]->entity).introduced.sentence == id) mentions.push_back(n);
  }
  const auto entity_of = [&](std::uint32_t n) { return joins[n]->entity; };
  std::ranges::sort(mentions, {}, [&](std::uint32_t n) { return std::pair(entity_of(n), n); });
  mentions.erase(std::ranges::unique(mentions, {}, entity_of).begin(), mentions.end());
  return mentions;
}

void note_recorded(FactGraph& graph, EntityId id, Point::Kind kind) {
  graph.file(graph.key_of(Key::kHasLife, id));
  if (kind == Point::Kind::kDeath) graph.file(graph.key_of(Key::kRecordedDeath, id));
}

void place_known_people(FactGraph& graph, SentenceId id) {
  const Chronology::Text& text = graph.text();
  if (text.people.empty() || introductions(graph, id).empty()) return;
  for (std::size_t n = 0; n < text.people.size(); ++n) {
    const auto known = text.entities.known(n);
    if (!known || graph.entity(*known).introduced.sentence != id) continue;
    const auto place = [&](const std::optional<CalendarTime>& date, Point point) {
      if (!date) return;
      note_recorded(graph, *known, point.kind);
      for (const Constraint& window : windows_of(*date, 0)) {
        graph.begin_statement(Kind::kTime, id, {});
        graph.add_window({id, point}, window);
      }
    };
    const TokenId name = graph.entity(*known).introduced.token;
    place(text.people[n].born, Point::birth(name));
    place(text.people[n].died, Point::death(name));
  }
}

void note_lives(FactGraph& graph, SentenceId id) {
  if (graph.facts(id).facts.empty()) return;
  for (const PlacedFact& fact : graph.own_facts(Kind::kAge)) {
    const Join* join = owner_of(graph, fact.from);
    if (!join) continue;
    graph.file(graph.key_of(Key::kHasLife, join->entity));
    if (!graph.is_person(join->entity)) graph.file(graph.key_of(Key::kHasAge, join->entity));
  }
  for (const PlacedFact& fact : graph.own_facts(Kind::kMilestone)) {
    if (const Join* join = owner_of(graph, fact.to)) note_milestone(graph, fact, join->entity);
  }
  note_inaugurations(graph, id);
}

bool has_life(const FactGraph& graph, EntityId id) {
  return graph.has_notes(graph.key_of(Key::kHasLife, id));
}

bool is_dead(const FactGraph& graph, EntityId id) {
  return graph.has_notes(graph.key_of(Key::kStatedDeath, id)) ||
         graph.has_notes(graph.key_of(Key::kRecordedDeath, id));
}

std::vector<SentenceId> death_sentences(const FactGraph& graph, EntityId id) {
  constexpr std::uint32_t kMost = 8;
  std::vector<SentenceId> sentences;
  for (const Note& note : graph.notes(graph.key_of(Key::kNarratedDeath, id), Lookup::first(kMost)))
    sentences.push_back(note.first.sentence);
  return sentences;
}

const Time* founding_of(const FactGraph& graph, EntityId id) {
  const std::vector<Note> first = graph.notes(graph.key_of(Key::kFounding, id), Lookup::first(1));
  return first.empty() ? nullptr : graph.date_of(first.front().first);
}

std::optional<PlacedPoint> inauguration_of(const FactGraph& graph, EntityId id) {
  if (!graph.has_notes(graph.key_of(Key::kHasAge, id)) ||
      graph.has_notes(graph.key_of(Key::kHasMilestone, id)))
    return std::nullopt;
  const std::vector<Note> first =
      graph.notes(graph.key_of(Key::kInauguration, id), Lookup::first(1));
  return first.empty() ? std::nullopt : std::optional(first.front().first);
}

}  // namespace thence
