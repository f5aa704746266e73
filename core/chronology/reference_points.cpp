#include "chronology/reference_points.h"

#include <algorithm>

#include "facts/modality.h"
#include "facts/verb_class.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The search stops at the sentence in which this many have been found.
constexpr std::size_t kMostReferencePoints = 8;

}  // namespace

bool is_main(const FactGraph& graph, PlacedPoint point) {
  const auto clause = graph.occurrence(point).clause;
  return clause && is_main_line(graph.parse(point.sentence), *clause);
}

bool are_simultaneous(const SentenceFacts& facts, Point a, Point b) {
  const auto ties = [&](Point from, Point to) {
    return std::ranges::any_of(facts.facts, [&](const Fact& fact) {
      return fact.kind == Kind::kDate && fact.gap == kSameMoment &&
             ((fact.from == from && fact.to == to) || (fact.from == to && fact.to == from));
    });
  };
  return a == b || ties(a, b) || std::ranges::any_of(facts.facts, [&](const Fact& fact) {
           return fact.kind == Kind::kDate && fact.from == a && fact.gap == kSameMoment &&
                  ties(b, fact.to);
         });
}

std::vector<ReferencePoint> reference_points_in(const FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  std::vector<ReferencePoint> references;
  for (std::uint32_t index = 0; index < graph.time_count(id); ++index) {
    const Time& time = graph.time(id, index);
    if (!time.meaning().is_placed() || time.impossible) continue;
    // "It won in 1955, 1956 and 1957" leaves the story at the last.
    const bool goes_on =
        !references.empty() && time.expression->link == TimeExpression::Link::kList;
    ReferencePoint reference{{id, Point::time(index)}, time.expression->tokens.start};
    reference.moves_story = graph.parse(id).clauses.empty() ||
                            (goes_on && std::exchange(references.back().moves_story, false));
    for (const Fact& fact : facts.facts) {
      if (fact.from != reference.point.point) continue;
      reference.is_birth = reference.is_birth || fact.to.kind == Point::Kind::kBirth;
      if (fact.kind != Kind::kDate || !is_occurrence(fact.to)) continue;
      reference.moves_story = reference.moves_story || is_main(graph, {id, fact.to});
      reference.is_birth =
          reference.is_birth || is_in(VerbClass::kBirth, facts.occurrences[fact.to.index]);
    }
    references.push_back(reference);
  }
  for (const Fact& fact : facts.facts) {
    const bool measures =
        fact.kind == Kind::kAge || (fact.kind == Kind::kStep && !fact.is_alternative);
    if (measures && is_occurrence(fact.to) && !facts.date_of(fact.to))
      references.push_back({{id, fact.to}, fact.cue.start, is_main(graph, {id, fact.to})});
  }
  std::ranges::stable_sort(references, std::greater(), &ReferencePoint::token);
  return references;
}

std::vector<ReferencePoint> reference_points_before(const FactGraph& graph, Place place,
                                                    Point landing, SentenceId reach) {
  const auto sentences = graph.passage().sentences();
  const bool quoted = sentences[place.sentence].is_quoted(place.token);
  std::vector<ReferencePoint> all;
  for (SentenceId id = place.sentence + 1;
       id-- > place.sentence - std::min(place.sentence, reach) &&
       all.size() < kMostReferencePoints;) {
    for (const ReferencePoint& reference : reference_points_in(graph, id)) {
      const bool own = id == place.sentence &&
                       (reference.token >= place.token ||
                        are_simultaneous(graph.facts(id), reference.point.point, landing));
      if (!own && sentences[id].is_quoted(reference.token) == quoted) all.push_back(reference);
    }
  }
  return all;
}

}  // namespace thence
