// What a stage sees while it visits one sentence: the document, the facts and notes of earlier
// stages, and a place to add its own. Whatever is read through it is recorded, so that the sentence
// is visited again when that changes. Code that reads `passage()` further away than
// Dependencies::kBefore and kAfter must say so with `depend_on`.
#pragma once

#include <optional>
#include <vector>

#include "chronology/chronology.h"
#include "chronology/fact_store.h"
#include "chronology/scene_reads.h"

namespace thence {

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

class FactGraph {
 public:
  using Visitor = void (*)(FactGraph&, SentenceId);

  FactGraph(const Chronology::Text&, const StoryClock&, const EventLinks&, Dependencies&,
            FactStore&, SceneReads&);

  // Runs one stage on one sentence, and stores what it adds in place of what it added before.
  // Outside a visit, nothing that is read is recorded.
  void visit(Stage, SentenceId, Visitor);

  const Passage& passage() const { return text_.passage; }
  const Chronology::Text& text() const { return text_; }
  // Only the links whose later mention is in the visited sentence may be read.
  const EventLinks& links() const { return links_; }
  void depend_on(SentenceRange) const;
  // Depends on the text as far as so many times before and after the visited sentence.
  void depend_on_times(TimeId before, TimeId after = 0) const;

  const Parse& parse(SentenceId id) const { return passage().parse(read(id)); }
  const SentenceFacts& facts(SentenceId id) const {
    return id == visited_ ? *visited_facts_ : text_.facts(read(id));
  }
  const Occurrence& occurrence(PlacedPoint point) const {
    return facts(point.sentence).occurrences[point.point.index];
  }
  const Time& time(SentenceId id, std::uint32_t index) const {
    return passage().times()[passage().first_time(read(id)) + index];
  }
  std::uint32_t time_count(SentenceId id) const {
    return passage().first_time(read(id) + 1) - passage().first_time(id);
  }
  // The time expression that is this point, or that dates it in its own sentence.
  const Time* date_of(PlacedPoint) const;
  bool is_retracted(SentenceId id) const {
    return id + 1 < passage().size() && facts(id + 1).retracts;
  }
  bool in_one_paragraph(SentenceId a, SentenceId b) const {
    return passage().sentences()[a].paragraph == passage().sentences()[b].paragraph;
  }
  // See SceneReads::read. The word must be in the visited sentence.
  std::optional<SceneOffset> scene_at(Place, std::optional<std::uint32_t> step = {}) const;

  // The coreference link of each of the sentence's mentions.
  std::span<const std::optional<Join>> joins(SentenceId) const;
  // The entity that a word refers to. Null if it is unresolved, or if there is no such word.
  const Join* join_at(Place) const;
  const Join* join_at(SentenceId id, std::optional<TokenId> token) const {
    return token ? join_at({id, *token}) : nullptr;
  }
  const Entity& entity(EntityId id) const { return text_.entities.all()[id]; }
  bool is_person(EntityId id) const { return entity(id).kind == EntityKind::kPerson; }
  std::optional<EntityId> topic() const;
  // Whether the text states the death of the entity that this word refers to.
  bool has_died(Place) const;

  NoteKey key_of(NoteKey::Kind kind, EntityId id) const {
    return {kind, static_cast<std::uint64_t>(text_.entities.key_of(id))};
  }
  NoteKey sentence_key(NoteKey::Kind kind, SentenceId id) const { return {kind, handles()[id]}; }
  void file(NoteKey, Note);
  // Files a note that only says that the key applies.
  void file(NoteKey key) { file(key, {{visited_}}); }
  bool has_notes(NoteKey) const;
  std::vector<Note> notes(NoteKey, Lookup) const;
  // Those that earlier stages filed for the visited sentence.
  std::vector<Note> own_notes(NoteKey) const;

  // Whether a fact of an earlier stage, or of this visit, uses the point.
  bool has_node(PlacedPoint) const;
  // The visited sentence's births and deaths that facts of earlier stages use, in order.
  std::vector<PlacedPoint> life_points() const;
  // The visited sentence's facts of one kind, from earlier stages and then from this visit.
  std::vector<PlacedFact> own_facts(Fact::Kind) const;
  // A stored fact, with ids in place of its handles.
  PlacedFact with_ids(PlacedFact) const;

  // Starts a statement. The facts that are added until the next call are readings of it.
  void begin_statement(Fact::Kind, SentenceId, TokenRange cue, const Fact* stated = nullptr);
  void add(PlacedPoint from, PlacedPoint to, Extent gap, Confidence = {});
  void add_alternative(PlacedPoint from, PlacedPoint to, Extent gap);
  void add_window(PlacedPoint, Constraint, Confidence = {});
  // Equates a mention's birth or death with that of the entity.
  void add_join(PlacedPoint, EntityId, Confidence);
  void add_alternative_join(PlacedPoint, EntityId);

 private:
  static constexpr SentenceId kNoSentence = UINT32_MAX;

  const SentenceHandles& handles() const { return dependencies_.handles(); }
  // Depends on the sentence's words and times, and returns it.
  SentenceId read(SentenceId id) const {
    if (id != visited_) read_other(id);
    return id;
  }
  void read_other(SentenceId) const;
  void read_joins(SentenceId) const;
  void record(NoteKey, Lookup = {}) const;
  PlacedPoint stored(PlacedPoint) const;
  PlacedPoint at_mention(PlacedPoint) const;
  void push(PlacedPoint from, PlacedPoint to, const Constraint&, Confidence);

  const Chronology::Text& text_;
  const StoryClock& clock_;
  const EventLinks& links_;
  Dependencies& dependencies_;
  FactStore& store_;
  SceneReads& scene_reads_;

  Stage stage_ = Stage::kTimes;
  SentenceId visited_ = kNoSentence;
  const SentenceFacts* visited_facts_ = nullptr;
  // What this visit has added and read so far, with handles for sentences.
  PlacedFact statement_;
  std::vector<PlacedFact> facts_;
  std::vector<Dependencies::FiledNote> notes_;
  mutable std::vector<Dependencies::Read> reads_;
};

}  // namespace thence
