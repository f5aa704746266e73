#include "chronology/mention_joins.h"

#include <algorithm>
#include <map>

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

// The mentions whose birth or death is far from that of the person they were linked to, and which
// must therefore be someone else. Sorted.
std::vector<Place> find_wrong_joins(const FactGraph& graph) {
  std::map<std::pair<EntityId, Point::Kind>, CalendarTime> known;
  std::vector<Place> wrong_joins;
  // The most certain date of each birth and death is visited first, and the rest are compared with
  // it.
  enum Rank : std::uint8_t { kFirm, kGuessed, kYearInferred };
  for (const Rank rank : {kFirm, kGuessed, kYearInferred}) {
    for (const PlacedFact& fact : graph.placed) {
      const Place place{fact.sentence, fact.to.point.index};
      const Join* join = fact.kind == Kind::kMilestone ? graph.join_at(place) : nullptr;
      const Time* date = join ? graph.date_of(fact.from) : nullptr;
      if (!date || !date->calendar || !date->calendar->year) continue;
      const bool is_guess = weaker(fact.basis, join->basis) == Basis::kGuessed;
      if (rank != (!date->written.year ? kYearInferred : is_guess ? kGuessed : kFirm)) continue;
      const auto first =
          known.try_emplace({join->entity, fact.to.point.kind}, *date->calendar).first;
      // A second death of a guessed "he" is seldom the same person's, so it must match to the year.
      const bool is_unsure = join->basis == Basis::kGuessed &&
                             graph.parse(place.sentence).words[place.token].pos == Pos::kPron &&
                             fact.to.point.kind == Point::Kind::kDeath;
      if (is_unsure ? first->second.year != date->calendar->year
                    : !could_be_one(first->second, *date->calendar))
        wrong_joins.push_back(place);
    }
  }
  std::ranges::sort(wrong_joins);
  return wrong_joins;
}

// The births and deaths that the text states. Sorted.
std::vector<PlacedPoint> milestones_of(const FactGraph& graph) {
  std::vector<PlacedPoint> points;
  for (const PlacedFact& fact : graph.placed) {
    if (fact.kind == Kind::kMilestone) points.push_back(fact.to);
  }
  std::ranges::sort(points);
  return points;
}

}  // namespace

void join_mentions(FactGraph& graph, const std::vector<bool>& has_life) {
  const std::vector<Place> wrong_joins = find_wrong_joins(graph);
  const std::vector<PlacedPoint> milestones = milestones_of(graph);
  const Namesakes namesakes(graph.text().entities, has_life);
  for (const PlacedPoint point : graph.life_points()) {
    const TokenId token = point.point.index;

    const Join* join = graph.join_at({point.sentence, token});
    if (!join || std::ranges::binary_search(wrong_joins, Place{point.sentence, token})) continue;
    Confidence confidence = Confidence::of(join->basis, join->probability);
    // What a character says may be untrue.
    if (graph.passage().sentences()[point.sentence].is_quoted(token))
      confidence = confidence * Confidence::guess(0.7F);
    graph.begin_statement(Kind::kJoin, point.sentence,
                          graph.facts(point.sentence).mention_at(token)->tokens);
    // Families reuse first names, so an age that fits any namesake is not a mistake. That the
    // mention is one of them is more certain than which one it is.
    const std::vector<EntityId> others =
        join->basis != Basis::kGuessed || std::ranges::binary_search(milestones, point)
            ? std::vector<EntityId>()
            : namesakes.of(join->entity);
    if (!others.empty()) confidence.probability = std::min(confidence.probability / 0.75F, 0.9F);
    graph.add_join(point, join->entity, confidence);
    for (const EntityId other : others) {
      graph.add_join(point, other, confidence);
      graph.placed.back().is_alternative = true;
    }
  }
}

}  // namespace thence
