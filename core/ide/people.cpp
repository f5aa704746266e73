#include "ide/people.h"

#include <algorithm>

#include "entities/join_at.h"
#include "ide/placement.h"

namespace thence::ide {
namespace {

constexpr std::int64_t kWidestAgeRange = 10;

std::optional<EntityMention> mention_touching(const Analysis& analysis, std::uint32_t offset) {
  std::optional<EntityMention> found;
  const auto touches = [&](Range range) { return range.start <= offset && offset <= range.end; };
  // A footnote lies inside the sentence before it, so the last mention is the innermost.
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    const PlacedSentence& sentence = analysis.sentences[id];
    const std::vector<Block::Piece>& pieces = sentence.block->pieces;
    if (!touches({pieces.front().source.start, pieces.back().source.end})) continue;
    const auto joins = analysis.entities.joins(id);
    for (std::size_t n = 0; n < joins.size(); ++n) {
      const Mention& mention = analysis.facts(id).mentions[n];
      const Range range = sentence.range(mention.tokens);
      if (joins[n] && touches(range)) found = {range, {id, mention.head}, *joins[n]};
    }
  }
  return found;
}

std::int64_t years_between(Moment from, Moment to) {
  const std::int64_t dates = unit_number(Unit::kDate, to) - unit_number(Unit::kDate, from);
  return dates / kDatesInYear - (dates % kDatesInYear < 0 ? 1 : 0);
}

// The age that the event's own sentence gives.
std::optional<AgeRange> stated_age(const Analysis& analysis, const Event& event, EntityId entity) {
  const auto occurrence = occurrence_of(analysis, event);
  if (!occurrence) return std::nullopt;
  const SentenceId sentence = event.place.sentence;
  const SentenceFacts& facts = analysis.facts(sentence);
  for (const Fact& fact : facts.facts) {
    const bool is_exact = fact.gap.unit == Unit::kDate && !fact.numeral.empty() &&
                          fact.gap.most - fact.gap.least <= kDatesInYear;
    if (fact.kind != Fact::Kind::kAge || fact.from.kind != Point::Kind::kBirth ||
        fact.to != Point::start(*occurrence) || !is_exact)
      continue;
    const Join* join = join_at(analysis.entities, facts, {sentence, fact.from.index});
    if (join && join->entity == entity) return AgeRange{fact.years, fact.years, fact.basis};
  }
  return std::nullopt;
}

std::optional<AgeRange> age_by_calendar(const Analysis& analysis, const Event& event,
                                        EntityId entity) {
  const auto birth = place_birth(analysis, entity);
  const auto placed = place_event(analysis, event);
  if (!birth || !placed || !placed->earliest || !placed->latest) return std::nullopt;
  const auto death = place_death(analysis, entity);
  if (death && *death->latest < *placed->earliest) return std::nullopt;
  return possible_ages(*birth, *placed->earliest, *placed->latest, placed->basis);
}

}  // namespace

std::optional<EntityMention> entity_mention_at(const Analysis& analysis, std::uint32_t offset,
                                               Coverage coverage) {
  const TimeWord word = time_word_at(analysis, offset);
  if (coverage == Coverage::kExcerpt || word.then || word.time) return std::nullopt;
  const auto mention = mention_touching(analysis, offset);
  if (!mention) return std::nullopt;
  const EntityId id = mention->join.entity;
  const bool is_known = place_birth(analysis, id) ||
                        (analysis.entities.all()[id].kind == EntityKind::kPerson &&
                         (place_death(analysis, id) || mentions_of(analysis, id).size() > 1));
  return is_known ? mention : std::nullopt;
}

Range introduction_of(const Analysis& analysis, EntityId id) {
  const Place place = analysis.entities.all()[id].introduced;
  return analysis.sentences[place.sentence].range(
      analysis.facts(place.sentence).mention_at(place.token)->tokens);
}

std::vector<Range> mentions_of(const Analysis& analysis, EntityId entity) {
  std::vector<Range> ranges;
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    const auto joins = analysis.entities.joins(id);
    for (std::size_t n = 0; n < joins.size(); ++n) {
      if (joins[n] && joins[n]->entity == entity)
        ranges.push_back(analysis.sentences[id].range(analysis.facts(id).mentions[n].tokens));
    }
  }
  std::sort(ranges.begin(), ranges.end());
  return ranges;
}

std::optional<AgeRange> possible_ages(const Placement& birth, Moment first, Moment last,
                                      Basis basis) {
  const AgeRange age{years_between(*birth.latest, first), years_between(*birth.earliest, last),
                     weaker(birth.basis, basis)};
  // The clause of the birth itself needs no age.
  if (age.least < 0 || age.most == 0 || age.most - age.least > kWidestAgeRange) return std::nullopt;
  return age;
}

std::optional<AgeRange> age_at(const Analysis& analysis, const EntityMention& mention) {
  const auto id = analysis.clause_event(mention.head);
  if (!id) return std::nullopt;
  const Event& event = analysis.events[*id];
  const auto computed = age_by_calendar(analysis, event, mention.join.entity);
  const auto stated = stated_age(analysis, event, mention.join.entity);
  // A stated age beats a computed range. Someone born in 1850 who sails "at 30", in 1880 or 1881,
  // is 30 and not "29 to 31".
  const bool fits =
      stated && (!computed || computed->basis == Basis::kGuessed ||
                 (computed->least <= stated->least && stated->most <= computed->most));
  return fits ? stated : computed;
}

}  // namespace thence::ide
