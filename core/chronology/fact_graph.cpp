#include "chronology/fact_graph.h"

#include <algorithm>

#include "entities/join_at.h"

namespace thence {

FactGraph::FactGraph(const Chronology::Text& text, const StoryClock& clock, const EventLinks& links,
                     Dependencies& dependencies, FactStore& store, SceneReads& scene_reads)
    : text_(text),
      clock_(clock),
      links_(links),
      dependencies_(dependencies),
      store_(store),
      scene_reads_(scene_reads) {}

void FactGraph::visit(Stage stage, SentenceId id, Visitor visitor) {
  stage_ = stage;
  visited_ = id;
  visited_facts_ = &text_.facts(id);
  visitor(*this, id);
  store_.commit(handles()[id], stage, facts_, dependencies_);
  dependencies_.commit(handles()[id], stage, notes_, reads_);
  facts_.clear();
  notes_.clear();
  reads_.clear();
  visited_ = kNoSentence;
}

void FactGraph::record(NoteKey key, Lookup lookup) const {
  if (visited_ != kNoSentence && (reads_.empty() || reads_.back().key != key))
    reads_.push_back({key, lookup});
}

void FactGraph::read_other(SentenceId id) const {
  if (visited_ != kNoSentence && !dependencies_.covers(visited_, id))
    record(sentence_key(NoteKey::Kind::kSentence, id));
}

void FactGraph::depend_on(SentenceRange range) const { dependencies_.widen(visited_, range); }

void FactGraph::depend_on_times(TimeId before, TimeId after) const {
  const std::span<const Time> times = passage().times();
  const TimeId first = passage().first_time(visited_);
  const TimeId end = passage().first_time(visited_ + 1) + after;
  depend_on({first < before ? 0
             : before == 0  ? visited_
                            : times[first - before].sentence,
             after == 0           ? visited_
             : end > times.size() ? passage().size()
                                  : times[end - 1].sentence + 1});
}

const Time* FactGraph::date_of(PlacedPoint point) const {
  const auto index = point.point.kind == Point::Kind::kTime
                         ? point.point.index
                         : facts(point.sentence).date_of(point.point);
  return index ? &time(point.sentence, *index) : nullptr;
}

std::optional<SceneOffset> FactGraph::scene_at(Place place,
                                               std::optional<std::uint32_t> step) const {
  return scene_reads_.read(clock_, passage(), handles(), place, step);
}

// A link may change far from an edit, so nearness does not cover it.
void FactGraph::read_joins(SentenceId id) const {
  if (id != visited_) record(sentence_key(NoteKey::Kind::kSentence, id));
}

std::span<const std::optional<Join>> FactGraph::joins(SentenceId id) const {
  read_joins(id);
  return text_.entities.joins(id);
}

const Join* FactGraph::join_at(Place place) const {
  read_joins(place.sentence);
  return thence::join_at(text_.entities, facts(place.sentence), place);
}

std::optional<EntityId> FactGraph::topic() const {
  record({NoteKey::Kind::kTopic});
  return text_.entities.topic();
}

bool FactGraph::has_died(Place place) const {
  const Join* join = join_at(place);
  return join && has_notes(key_of(NoteKey::Kind::kStatedDeath, join->entity));
}

void FactGraph::file(NoteKey key, Note note) {
  note.first = stored(note.first);
  if (note.second) note.second = stored(*note.second);
  const Dependencies::FiledNote filed{key, note};
  if (std::ranges::count(notes_, filed) == 0) notes_.push_back(filed);
}

bool FactGraph::has_notes(NoteKey key) const {
  record(key);
  return dependencies_.has_notes(key);
}

std::vector<Note> FactGraph::notes(NoteKey key, Lookup lookup) const {
  record(key, lookup);
  return dependencies_.find(key, lookup, visited_);
}

std::vector<Note> FactGraph::own_notes(NoteKey key) const {
  std::vector<Note> notes;
  dependencies_.append_notes(handles()[visited_], key, notes);
  return notes;
}

bool FactGraph::has_node(PlacedPoint point) const {
  if (point.sentence != visited_) record(sentence_key(NoteKey::Kind::kPoints, point.sentence));
  const std::optional<NodeId> node = store_.find(handles().with_handle(point));
  return node && (store_.is_used_before(*node, stage_) ||
                  std::ranges::any_of(facts_, [&](const PlacedFact& fact) {
                    return fact.constraint.from == node || fact.constraint.to == node;
                  }));
}

std::vector<PlacedPoint> FactGraph::life_points() const {
  std::vector<PlacedPoint> points;
  for (const Point point : store_.life_points_used_before(handles()[visited_], stage_))
    points.push_back({visited_, point});
  return points;
}

std::vector<PlacedFact> FactGraph::own_facts(Fact::Kind kind) const {
  std::vector<PlacedFact> found;
  for (const auto& [fact, stage] : store_.facts_of(handles()[visited_]).all()) {
    if (stage < stage_ && fact.kind == kind) found.push_back(with_ids(fact));
  }
  for (const PlacedFact& fact : facts_) {
    if (fact.kind == kind) found.push_back(with_ids(fact));
  }
  return found;
}

PlacedFact FactGraph::with_ids(PlacedFact fact) const {
  fact.sentence = handles().position(fact.sentence);
  fact.from = handles().with_id(fact.from);
  fact.to = handles().with_id(fact.to);
  return fact;
}

void FactGraph::begin_statement(Fact::Kind kind, SentenceId sentence, TokenRange cue,
                                const Fact* stated) {
  statement_ = {.kind = kind,
                .sentence = handles()[read(sentence)],
                .cue = cue,
                .stated = stated,
                .statement = static_cast<std::uint32_t>(facts_.size())};
}

PlacedPoint FactGraph::stored(PlacedPoint point) const {
  return {handles()[read(point.sentence)], point.point};
}

// Moves a birth or death to the head of its mention, so that all words of a name share a node.
PlacedPoint FactGraph::at_mention(PlacedPoint point) const {
  if (!point.is_of_a_life()) return point;
  if (const Mention* mention = facts(point.sentence).mention_at(point.point.index))
    point.point.index = mention->head;
  return point;
}

void FactGraph::push(PlacedPoint from, PlacedPoint to, const Constraint& constraint,
                     Confidence confidence) {
  PlacedFact& fact = facts_.emplace_back(statement_);
  fact.from = from;
  fact.to = to;
  fact.constraint = constraint;
  fact.basis = confidence.basis;
  fact.probability = confidence.probability;
}

void FactGraph::add(PlacedPoint from, PlacedPoint to, Extent gap, Confidence confidence) {
  from = stored(at_mention(from));
  to = stored(at_mention(to));
  push(from, to, {store_.node_of(from), store_.node_of(to), gap}, confidence);
}

void FactGraph::add_alternative(PlacedPoint from, PlacedPoint to, Extent gap) {
  add(from, to, gap, {facts_.back().basis, facts_.back().probability});
  facts_.back().is_alternative = true;
}

void FactGraph::add_window(PlacedPoint point, Constraint window, Confidence confidence) {
  point = stored(point);
  window.from = window.to = store_.node_of(point);
  push(point, point, window, confidence);
}

void FactGraph::add_join(PlacedPoint point, EntityId id, Confidence confidence) {
  point = stored(point);
  push(point, point,
       {store_.node_of(text_.entities.key_of(id), point.point.kind), store_.node_of(point)},
       confidence);
}

void FactGraph::add_alternative_join(PlacedPoint point, EntityId id) {
  add_join(point, id, {facts_.back().basis, facts_.back().probability});
  facts_.back().is_alternative = true;
}

}  // namespace thence
