// What holds of the facts, the people and the chronology of any text.
#pragma once

#include <algorithm>

#include "chronology/conflict.h"
#include "chronology/solve.h"
#include "document/analysis.h"
#include "target.h"

namespace thence {

inline bool is_probability(float value) { return value >= 0 && value <= 1; }

inline bool lies_in(TokenRange tokens, const Parse& parse) {
  return tokens.start <= tokens.end && tokens.end <= parse.size();
}

inline bool is_ordered(const Limits& limits) {
  return !limits.earliest || !limits.latest || *limits.earliest <= *limits.latest;
}

inline std::size_t times_in(const Analysis& analysis, SentenceId id) {
  return std::ranges::equal_range(analysis.times, id, {}, &Time::sentence).size();
}

inline bool exists_in(Point point, const Analysis& analysis, SentenceId id) {
  switch (point.kind) {
    case Point::Kind::kStart:
    case Point::Kind::kEnd:
      return point.index < analysis.facts(id).occurrences.size();
    case Point::Kind::kTime:
      return point.index < times_in(analysis, id);
    case Point::Kind::kNow:
      return true;
    default:
      return point.index < analysis.parse(id).size() || point.index == kRecord;
  }
}

inline void require_sound_facts(const Analysis& analysis, SentenceId id) {
  const Parse& parse = analysis.parse(id);
  const SentenceFacts& facts = analysis.facts(id);
  TokenId end = 0;
  for (const Mention& mention : facts.mentions) {
    REQUIRE(lies_in(mention.tokens, parse) && mention.tokens.start >= end);
    REQUIRE(mention.head >= mention.tokens.start && mention.head < mention.tokens.end);
    REQUIRE(is_probability(mention.person) && is_probability(mention.female));
    end = mention.tokens.end;
  }
  REQUIRE(std::ranges::is_sorted(facts.occurrences, {}, &Occurrence::head));
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& each = facts.occurrences[n];
    REQUIRE(std::max({each.head, each.word, each.subject.value_or(0), each.object.value_or(0)}) <
            parse.size());
    REQUIRE(!each.clause || *each.clause < parse.clauses.size());
    REQUIRE(is_ordered(analysis.chronology.start_of(id, n)));
  }
  REQUIRE(facts.facts.empty() || !facts.facts.front().is_alternative);
  for (const Fact& fact : facts.facts) {
    REQUIRE(exists_in(fact.from, analysis, id) && exists_in(fact.to, analysis, id));
    REQUIRE(lies_in(fact.cue, parse) && lies_in(fact.numeral, parse));
    REQUIRE(fact.gap.least <= fact.gap.most && is_probability(fact.probability));
    REQUIRE(!fact.length || *fact.length < times_in(analysis, id));
  }
  for (const std::optional<Join>& join : analysis.entities.joins(id))
    REQUIRE(!join || join->entity < analysis.entities.all().size());
}

inline void require_sound_chronology(const Analysis& analysis) {
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) require_sound_facts(analysis, id);
  for (EntityId id = 0; id < analysis.entities.all().size(); ++id) {
    REQUIRE(is_ordered(analysis.chronology.birth_of(id)));
    REQUIRE(is_ordered(analysis.chronology.death_of(id)));
  }
  for (const Conflict& conflict : analysis.chronology.conflicts()) {
    REQUIRE(std::max(conflict.main, conflict.culprit.value_or(0)) < conflict.facts.size());
    std::vector<Constraint> constraints;
    for (const PlacedFact& fact : conflict.facts) {
      REQUIRE(fact.sentence < analysis.sentences.size());
      REQUIRE(lies_in(fact.cue, analysis.parse(fact.sentence)));
      constraints.push_back(fact.constraint);
    }
    REQUIRE(!can_hold(constraints));
  }
}

}  // namespace thence
