#include "chronology/landmarks.h"

#include <algorithm>

#include "facts/modality.h"
#include "facts/verb_class.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The search stops at the sentence in which this many have been found.
constexpr std::size_t kDatesInMind = 8;

}  // namespace

bool is_main(const Ledger& ledger, PlacedPoint point) {
  const auto clause = ledger.occurrence(point).clause;
  return clause && is_main_line(ledger.parse(point.sentence), *clause);
}

bool are_tied(const SentenceFacts& facts, Point a, Point b) {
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

std::vector<Landmark> landmarks_in(const Ledger& ledger, SentenceId id) {
  const SentenceFacts& facts = ledger.facts(id);
  std::vector<Landmark> landmarks;
  for (std::uint32_t index = 0; index < ledger.time_count(id); ++index) {
    const Time& time = ledger.time(id, index);
    if (!time.meaning().is_placed() || time.impossible) continue;
    // "It won in 1955, 1956 and 1957" leaves the story at the last.
    const bool goes_on = !landmarks.empty() && time.expression->link == TimeExpression::Link::kList;
    Landmark landmark{{id, Point::time(index)}, time.expression->tokens.start};
    landmark.moves_story = ledger.parse(id).clauses.empty() ||
                           (goes_on && std::exchange(landmarks.back().moves_story, false));
    for (const Fact& fact : facts.facts) {
      if (fact.from != landmark.point.point) continue;
      landmark.is_birth = landmark.is_birth || fact.to.kind == Point::Kind::kBirth;
      if (fact.kind != Kind::kDate || !is_occurrence(fact.to)) continue;
      landmark.moves_story = landmark.moves_story || is_main(ledger, {id, fact.to});
      landmark.is_birth =
          landmark.is_birth || is_in(VerbClass::kBirth, facts.occurrences[fact.to.index]);
    }
    landmarks.push_back(landmark);
  }
  for (const Fact& fact : facts.facts) {
    const bool measures =
        fact.kind == Kind::kAge || (fact.kind == Kind::kStep && !fact.is_alternative);
    if (measures && is_occurrence(fact.to) && !facts.date_of(fact.to))
      landmarks.push_back({{id, fact.to}, fact.cue.start, is_main(ledger, {id, fact.to})});
  }
  std::ranges::stable_sort(landmarks, std::greater(), &Landmark::token);
  return landmarks;
}

std::vector<Landmark> landmarks_before(const Ledger& ledger, Place place, Point landing,
                                       SentenceId reach) {
  const auto sentences = ledger.passage().sentences();
  const bool quoted = sentences[place.sentence].is_quoted(place.token);
  std::vector<Landmark> all;
  for (SentenceId id = place.sentence + 1;
       id-- > place.sentence - std::min(place.sentence, reach) && all.size() < kDatesInMind;) {
    for (const Landmark& landmark : landmarks_in(ledger, id)) {
      const bool own =
          id == place.sentence && (landmark.token >= place.token ||
                                   are_tied(ledger.facts(id), landmark.point.point, landing));
      if (!own && sentences[id].is_quoted(landmark.token) == quoted) all.push_back(landmark);
    }
  }
  return all;
}

}  // namespace thence
