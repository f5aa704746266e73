#include "chronology/chronology.h"

#include <array>

#include "chronology/clock_cues.h"
#include "chronology/conflict_list.h"
#include "chronology/dated_events.h"
#include "chronology/event_spans.h"
#include "chronology/life_notes.h"
#include "chronology/mention_joins.h"
#include "chronology/namesakes.h"
#include "chronology/narrative_time.h"
#include "chronology/stages.h"
#include "entities/event_links.h"

namespace thence {
namespace {

template <FactGraph::Visitor... kSteps>
void in_turn(FactGraph& graph, SentenceId id) {
  (kSteps(graph, id), ...);
}

// What each Stage does to a sentence.
constexpr std::array<FactGraph::Visitor, kStages> kVisitors{
    in_turn<place_times, note_deaths, note_signings, note_histories, note_dated_events>,
    place_event_spans,
    place_stated_facts,
    place_event_links,
    place_anaphoric_events,
    place_unanchored_lengths,
    in_turn<join_records, place_known_people, note_lives>,
    in_turn<place_deeds, note_life_dates, note_names>,
    place_deeds_of_the_dead,
    join_mentions,
};

// An entity that is singled out for the whole document: its topic, or a person from the settings.
struct NotedEntity {
  EntityKey key{};
  EntityKind kind = EntityKind::kPerson;
  SentenceHandle sentence = 0;  // Where it is introduced.
  TokenId token = 0;

  friend bool operator==(const NotedEntity&, const NotedEntity&) = default;
};

// All that is kept of the network between updates.
struct Graph {
  Dependencies dependencies;
  FactStore store;
  SceneReads scene_reads;
  Components components;
  std::optional<NotedEntity> topic;
  std::vector<std::optional<NotedEntity>> known_people;

  void follow_entities(const Chronology::Text&);
};

void Graph::follow_entities(const Chronology::Text& text) {
  const Entities& entities = text.entities;
  const auto noted = [&](std::optional<EntityId> id) -> std::optional<NotedEntity> {
    if (!id) return std::nullopt;
    const Entity& entity = entities.all()[*id];
    return NotedEntity{entities.key_of(*id), entity.kind,
                       dependencies.handles()[entity.introduced.sentence], entity.introduced.token};
  };
  for (const SentenceId id : entities.changed()) dependencies.note_change(id);
  if (const auto now = noted(entities.topic()); std::exchange(topic, now) != now)
    dependencies.invalidate_readers({NoteKey::Kind::kTopic});
  known_people.resize(text.people.size());
  for (std::size_t n = 0; n < known_people.size(); ++n) {
    const auto now = noted(entities.known(n));
    const auto before = std::exchange(known_people[n], now);
    if (before == now) continue;
    if (before) dependencies.invalidate(before->sentence);
    if (now) dependencies.invalidate(now->sentence);
  }
}

// Past this, starting afresh is quicker than taking the old sentences out one by one.
bool is_large(Splice edit, SentenceId size) {
  constexpr SentenceId kMany = 256;
  const SentenceId count = std::max(edit.old_end, edit.new_end) - edit.start;
  return count > kMany && count > size / 4;
}

}  // namespace

struct Chronology::State {
  EventLinks links;
  ClockCues cues;
  StoryClock clock;
  Graph graph;
  ConflictList conflicts;
  std::vector<EntityKey> entity_keys;  // For each EntityId.
};

Chronology::Chronology() : state_(std::make_unique<State>()) {}
Chronology::Chronology(const Chronology& other) : state_(std::make_unique<State>(*other.state_)) {}
Chronology& Chronology::operator=(const Chronology& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Chronology::~Chronology() = default;

void Chronology::update(const Text& text, Splice sentences, SentenceRange reworded) {
  auto& [links, cues, clock, kept, conflicts, entity_keys] = *state_;
  links.update(text.passage, text.facts, text.entities, sentences, reworded);
  cues.update(text, sentences.widened(reworded.start, reworded.end));
  clock = StoryClock(text.passage, cues);

  if (is_large(sentences, text.passage.size())) {
    kept = {};
    sentences = Splice::of(0, 0, text.passage.size());
  }
  Dependencies& dependencies = kept.dependencies;
  const SentenceHandles& handles = dependencies.handles();
  const std::vector<SentenceHandle> removed =
      dependencies.apply_edit(text.passage, sentences, reworded);
  kept.store.apply_edit(removed, dependencies);
  kept.follow_entities(text);
  for (const SentenceId id : links.changed()) dependencies.invalidate(handles[id]);
  kept.scene_reads.invalidate_changed(clock, text.passage, removed, dependencies);

  FactGraph graph(text, clock, links, dependencies, kept.store, kept.scene_reads);
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    // A visit may make more sentences stale, but only for the later stages.
    for (const SentenceId id : dependencies.stale())
      graph.visit(static_cast<Stage>(stage), id, kVisitors[stage]);
  }
  dependencies.finish_update();
  kept.components.update(kept.store, kept.store.take_changes(), handles);
  conflicts.update(graph, kept.store, dependencies, kept.components);
  entity_keys.resize(text.entities.all().size());
  for (EntityId id = 0; id < entity_keys.size(); ++id) entity_keys[id] = text.entities.key_of(id);
}

const std::vector<Conflict>& Chronology::conflicts() const { return state_->conflicts.all(); }

const EventLinks& Chronology::event_links() const { return state_->links; }

const StoryClock& Chronology::clock() const { return state_->clock; }

Bounds Chronology::start_of(SentenceId sentence, OccurrenceId id) const {
  const Graph& graph = state_->graph;
  return graph.components.bounds_of(
      graph.store.find({graph.dependencies.handles()[sentence], Point::start(id)}));
}

Bounds Chronology::birth_of(EntityId id) const {
  const Graph& graph = state_->graph;
  return graph.components.bounds_of(graph.store.find(state_->entity_keys[id], Point::Kind::kBirth));
}

Bounds Chronology::death_of(EntityId id) const {
  const Graph& graph = state_->graph;
  return graph.components.bounds_of(graph.store.find(state_->entity_keys[id], Point::Kind::kDeath));
}

}  // namespace thence
