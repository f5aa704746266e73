#include "chronology/fact_graph.h"

#include <algorithm>

#include "entities/join_at.h"

namespace thence {

Nodes::Nodes(SentenceId sentences, std::size_t entities)
    : first_in_sentence_(sentences, kNone), lives_(2 * entities, kNone) {}

std::optional<NodeId> Nodes::find(PlacedPoint point) const {
  for (NodeId node = first_in_sentence_[point.sentence]; node != kNone;
       node = entries_[node].next) {
    if (entries_[node].point == point.point) return node;
  }
  return std::nullopt;
}

NodeId Nodes::of(PlacedPoint point) {
  if (const auto known = find(point)) return *known;
  NodeId& first = first_in_sentence_[point.sentence];
  entries_.push_back({point.point, first});
  return first = static_cast<NodeId>(entries_.size() - 1);
}

std::optional<NodeId> Nodes::find(EntityId entity, Point::Kind kind) const {
  const NodeId node = lives_[2 * entity + (kind == Point::Kind::kDeath)];
  return node == kNone ? std::nullopt : std::optional(node);
}

NodeId Nodes::of(EntityId entity, Point::Kind kind) {
  NodeId& node = lives_[2 * entity + (kind == Point::Kind::kDeath)];
  if (node == kNone) {
    node = static_cast<NodeId>(entries_.size());
    entries_.emplace_back();
  }
  return node;
}

FactGraph::FactGraph(const Chronology::Text& text, const StoryClock& clock)
    : nodes(text.passage.size(), text.entities.all().size()),
      text_(text),
      clock_(clock),
      dead_(text.entities.all().size()) {
  sentence_facts_.reserve(text.passage.size());
  placed.reserve(4 * text.passage.times().size() + text.passage.size());
  for (SentenceId id = 0; id < text.passage.size(); ++id) {
    sentence_facts_.push_back(&text.facts(id));
    for (const Fact& fact : facts(id).facts) {
      if (fact.kind != Fact::Kind::kMilestone || fact.to.kind != Point::Kind::kDeath ||
          fact.modality > Modality::kReported)
        continue;
      if (const Join* join = join_at({id, fact.to.index})) dead_[join->entity] = true;
    }
  }
}

bool FactGraph::has_died(Place place) const {
  const Join* join = join_at(place);
  return join && (dead_[join->entity] || nodes.find(join->entity, Point::Kind::kDeath));
}

const Time* FactGraph::date_of(PlacedPoint point) const {
  const auto index = point.point.kind == Point::Kind::kTime
                         ? point.point.index
                         : facts(point.sentence).date_of(point.point);
  return index ? &time(point.sentence, *index) : nullptr;
}

const Join* FactGraph::join_at(Place place) const {
  return thence::join_at(text_.entities, facts(place.sentence), place);
}

std::vector<PlacedPoint> FactGraph::life_points() const {
  std::vector<PlacedPoint> points;
  for (const PlacedFact& fact : placed) {
    if (fact.from.is_of_a_life()) points.push_back(fact.from);
    if (fact.to.is_of_a_life()) points.push_back(fact.to);
  }
  std::ranges::sort(points);
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

void FactGraph::begin_statement(Fact::Kind kind, SentenceId sentence, TokenRange cue,
                                const Fact* stated) {
  current_ = {.kind = kind,
              .sentence = sentence,
              .cue = cue,
              .stated = stated,
              .statement = static_cast<std::uint32_t>(placed.size())};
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
  PlacedFact& fact = placed.emplace_back(current_);
  fact.from = from;
  fact.to = to;
  fact.constraint = constraint;
  fact.basis = confidence.basis;
  fact.probability = confidence.probability;
}

void FactGraph::add(PlacedPoint from, PlacedPoint to, Extent gap, Confidence confidence) {
  from = at_mention(from);
  to = at_mention(to);
  push(from, to, {nodes.of(from), nodes.of(to), gap}, confidence);
}

void FactGraph::add_alternative(PlacedPoint from, PlacedPoint to, Extent gap) {
  add(from, to, gap, {placed.back().basis, placed.back().probability});
  placed.back().is_alternative = true;
}

void FactGraph::add_window(PlacedPoint point, Constraint window, Confidence confidence) {
  window.from = window.to = nodes.of(point);
  push(point, point, window, confidence);
}

void FactGraph::add_join(PlacedPoint point, EntityId entity, Confidence confidence) {
  push(point, point, {nodes.of(entity, point.point.kind), nodes.of(point)}, confidence);
}

}  // namespace thence
