#include "chronology/mention_joins.h"

#include <algorithm>

#include "chronology/namesakes.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// Whether one date could be a slip for the other: it is a few years off, or the same day of another
// year.
bool could_be_one(const CalendarTime& a, const CalendarTime& b) {
  constexpr int kFewYears = 12;
  return !a.year || !b.year || std::abs(*a.year - *b.year) <= kFewYears ||
         (a.day && a.day == b.day && a.month == b.month);
}

// The most certain date of each birth and death is the one that the rest are compared with.
enum class Certainty : std::uint8_t { kFirm, kGuessed, kYearInferred };

// A birth or a death with a year, of a mention that is linked to an entity.
struct LifeDate {
  const Join& join;
  const Time& time;
};

std::optional<LifeDate> life_date_of(const FactGraph& graph, const PlacedFact& milestone) {
  const Join* join = graph.join_at({milestone.sentence, milestone.to.point.index});
  const Time* date = join ? graph.date_of(milestone.from) : nullptr;
  if (!date || !date->calendar || !date->calendar->year) return std::nullopt;
  return LifeDate{*join, *date};
}

NoteKey date_key(const FactGraph& graph, EntityId id, Point::Kind kind, Certainty certainty) {
  NoteKey key = graph.key_of(
      kind == Point::Kind::kBirth ? NoteKey::Kind::kBirthDate : NoteKey::Kind::kDeathDate, id);
  key.variant = static_cast<std::uint8_t>(certainty);
  return key;
}

// Whether the birth or death is far from that of the person it was linked to, and must therefore be
// someone else's.
bool is_someone_elses(const FactGraph& graph, const PlacedFact& milestone) {
  const std::optional<LifeDate> own = life_date_of(graph, milestone);
  if (!own) return false;
  const Point point = milestone.to.point;
  for (const auto certainty : {Certainty::kFirm, Certainty::kGuessed, Certainty::kYearInferred}) {
    const std::vector<Note> first =
        graph.notes(date_key(graph, own->join.entity, point.kind, certainty), Lookup::first(1));
    if (first.empty()) continue;
    const CalendarTime& known = *graph.date_of(first.front().first)->calendar;
    // A second death of a guessed "he" is seldom the same person's, so it must match to the year.
    const bool is_unsure = own->join.basis == Basis::kGuessed &&
                           point.kind == Point::Kind::kDeath &&
                           graph.parse(milestone.sentence).words[point.index].pos == Pos::kPron;
    return is_unsure ? known.year != own->time.calendar->year
                     : !could_be_one(known, *own->time.calendar);
  }
  return false;
}

}  // namespace

void note_life_dates(FactGraph& graph, SentenceId /*id*/) {
  for (const PlacedFact& fact : graph.own_facts(Kind::kMilestone)) {
    const std::optional<LifeDate> date = life_date_of(graph, fact);
    if (!date) continue;
    const Certainty certainty = !date->time.written.year ? Certainty::kYearInferred
                                : weaker(fact.basis, date->join.basis) == Basis::kGuessed
                                    ? Certainty::kGuessed
                                    : Certainty::kFirm;
    graph.file(date_key(graph, date->join.entity, fact.to.point.kind, certainty), {fact.from});
  }
}

void join_mentions(FactGraph& graph, SentenceId /*id*/) {
  const std::vector<PlacedFact> milestones = graph.own_facts(Kind::kMilestone);
  std::vector<TokenId> wrongly_joined;
  for (const PlacedFact& fact : milestones) {
    if (is_someone_elses(graph, fact)) wrongly_joined.push_back(fact.to.point.index);
  }
  for (const PlacedPoint point : graph.life_points()) {
    const TokenId token = point.point.index;
    const Join* join = graph.join_at({point.sentence, token});
    if (!join || std::ranges::count(wrongly_joined, token) > 0) continue;
    Confidence confidence = Confidence::of(join->basis, join->probability);
    // What a character says may be untrue.
    if (graph.passage().sentences()[point.sentence].is_quoted(token))
      confidence = confidence * Confidence::guess(0.7F);
    graph.begin_statement(Kind::kJoin, point.sentence,
                          graph.facts(point.sentence).mention_at(token)->tokens);
    // Families reuse first names, so an age that fits any namesake is not a mistake. That the
    // mention is one of them is more certain than which one it is.
    const std::vector<EntityId> others =
        join->basis != Basis::kGuessed || std::ranges::count(milestones, point, &PlacedFact::to) > 0
            ? std::vector<EntityId>()
            : namesakes_of(graph, join->entity);
    if (!others.empty()) confidence.probability = std::min(confidence.probability / 0.75F, 0.9F);
    graph.add_join(point, join->entity, confidence);
    for (const EntityId other : others) graph.add_alternative_join(point, other);
  }
}

}  // namespace thence
