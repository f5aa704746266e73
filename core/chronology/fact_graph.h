// Collects a document's facts as constraints between shared nodes, ready for the solver. Each
// `place_` function at the end adds the facts from one source: the calendar, the sentences, the
// links between events, or people's lives.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "chronology/chronology.h"
#include "chronology/conflict.h"

namespace thence {

// Maps points to nodes. A sentence has few points, so each sentence keeps a linked list.
class Nodes {
 public:
  Nodes() = default;
  Nodes(SentenceId sentences, std::size_t entities);

  std::size_t size() const { return entries_.size(); }
  std::optional<NodeId> find(PlacedPoint) const;
  NodeId of(PlacedPoint);
  std::optional<NodeId> find(EntityId, Point::Kind birth_or_death) const;
  NodeId of(EntityId, Point::Kind birth_or_death);

 private:
  static constexpr NodeId kNone = UINT32_MAX;

  struct Entry {
    Point point;
    NodeId next = kNone;
  };

  std::vector<Entry> entries_;
  std::vector<NodeId> first_in_sentence_;
  std::vector<NodeId> lives_;  // The birth and the death of each entity.
};

// How certain a fact is.
struct Confidence {
  Basis basis = Basis::kStated;
  float probability = 1;

  static constexpr Confidence guess(float probability) { return {Basis::kGuessed, probability}; }
  // The probability counts only for a guess.
  static constexpr Confidence of(Basis basis, float probability) {
    return {basis, basis == Basis::kGuessed ? probability : 1};
  }
  constexpr Confidence operator*(Confidence other) const {
    return {weaker(basis, other.basis), probability * other.probability};
  }
};

// Too low for a conflict to be reported, but enough to place an event on the timeline.
inline constexpr Confidence kTimelineOnly = Confidence::guess(0.2F);

// A start and an end that are more than this many sentences apart are only guessed to be a pair.
inline constexpr SentenceId kEventSpanReach = 2;

// The start and the end of one thing ("joined in 1950", "left in 1960"). A length nearby may
// measure it.
struct EventSpan {
  PlacedPoint start;
  PlacedPoint end;
  PlacedPoint host;  // The occurrence that ends the span, or that lasts throughout it.
  bool is_range = false;
};

class FactGraph {
 public:
  FactGraph(const Chronology::Text&, const StoryClock&);

  const Passage& passage() const { return text_.passage; }
  const Chronology::Text& text() const { return text_; }
  const StoryClock& clock() const { return clock_; }
  const Parse& parse(SentenceId id) const { return text_.passage.parse(id); }
  const SentenceFacts& facts(SentenceId id) const { return *sentence_facts_[id]; }
  const Occurrence& occurrence(PlacedPoint point) const {
    return facts(point.sentence).occurrences[point.point.index];
  }
  const Time& time(SentenceId id, std::uint32_t index) const {
    return passage().times()[passage().first_time(id) + index];
  }
  std::uint32_t time_count(SentenceId id) const {
    return passage().first_time(id + 1) - passage().first_time(id);
  }
  // The time expression that is this point, or that dates it in its own sentence.
  const Time* date_of(PlacedPoint) const;
  // The entity that a word refers to. Null if it is unresolved, or if there is no such word.
  const Join* join_at(Place) const;
  const Join* join_at(SentenceId id, std::optional<TokenId> token) const {
    return token ? join_at({id, *token}) : nullptr;
  }
  bool is_person(EntityId id) const { return text_.entities.all()[id].kind == EntityKind::kPerson; }
  // Whether the text states the death of the entity that this word refers to.
  bool has_died(Place) const;
  bool is_retracted(SentenceId id) const {
    return id + 1 < passage().size() && facts(id + 1).retracts;
  }
  bool in_one_paragraph(SentenceId a, SentenceId b) const {
    return passage().sentences()[a].paragraph == passage().sentences()[b].paragraph;
  }

  // The births and deaths that the facts added so far refer to, each once and in reading order.
  std::vector<PlacedPoint> life_points() const;

  // Starts a statement. The facts that are added until the next call are readings of it.
  void begin_statement(Fact::Kind, SentenceId, TokenRange cue, const Fact* stated = nullptr);
  void add(PlacedPoint from, PlacedPoint to, Extent gap, Confidence = {});
  void add_alternative(PlacedPoint from, PlacedPoint to, Extent gap);
  void add_window(PlacedPoint, Constraint, Confidence = {});
  // Equates a mention's birth or death with that of the entity.
  void add_join(PlacedPoint, EntityId, Confidence);

  Nodes nodes;
  std::vector<PlacedFact> placed;
  std::vector<EventSpan> event_spans;  // In the reading order of their ends.
  std::unordered_map<EntityId, std::vector<std::size_t>> event_spans_of;
  // The lengths that measure none of `event_spans`.
  std::vector<std::pair<SentenceId, const Fact*>> unanchored_lengths;

 private:
  PlacedPoint at_mention(PlacedPoint) const;
  void push(PlacedPoint from, PlacedPoint to, const Constraint&, Confidence);

  const Chronology::Text& text_;
  const StoryClock& clock_;
  std::vector<const SentenceFacts*> sentence_facts_;
  std::vector<char> dead_;  // For each entity.
  PlacedFact current_;
};

void place_times(FactGraph&);
void place_event_spans(FactGraph&);
void place_stated_facts(FactGraph&);
void place_event_links(FactGraph&, const EventLinks&);
void join_records(FactGraph&);
void place_known_people(FactGraph&);
void place_lives(FactGraph&);

}  // namespace thence
