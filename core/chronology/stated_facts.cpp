// Adds the facts that sentences state to the graph, each with the confidence that its modality
// allows.
#include "chronology/dated_heading.h"
#include "chronology/gap_limits.h"
#include "chronology/narrative_time.h"
#include "chronology/stages.h"
#include "chronology/story_anchoring.h"
#include "chronology/tense_context.h"
#include "entities/event_links.h"
#include "facts/measure.h"
#include "facts/verb_class.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The present that tenses are checked against. The user may set it, so it is a different point from
// the time of writing.
constexpr Point kPresent{Point::Kind::kNow, 1};

// Nothing for a fact that is only supposed or denied. Reports and plans must be consistent too,
// except that a reported birth or death is only a guess, and a planned one has not happened.
std::optional<Confidence> confidence_of(const Fact& fact) {
  const Confidence confidence = Confidence::of(fact.basis, fact.probability);
  if (fact.kind == Kind::kDate) return confidence;
  const bool is_milestone = fact.kind == Kind::kMilestone;
  if (fact.modality > (is_milestone ? Modality::kReported : Modality::kPlanned))
    return std::nullopt;
  return is_milestone && fact.modality == Modality::kReported
             ? confidence * Confidence::guess(0.85F)
             : confidence;
}

void place_tense(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const auto& now = graph.text().now;
  const bool is_offset = step_in(graph.time(id, fact.to.index).meaning()) != nullptr;
  if (!now && !is_offset) return;
  if (!is_offset) graph.depend_on_times(kHeadingReach);
  if (!is_relative_to_present(graph.passage(), graph.text().facts, id, fact,
                              now.value_or(CalendarTime{})))
    return;
  const PlacedPoint from{id, is_offset ? Point::now() : kPresent};
  if (!is_offset) place_on_day(graph, from, *now, 0, {});
  graph.begin_statement(fact.kind, id, fact.cue, &fact);
  graph.add(from, {id, fact.to}, fact.gap, confidence);
  // A text may be revised for weeks after its date, but seldom gains a new dated event that late,
  // so a stricter limit is added as a guess.
  constexpr std::int64_t kUsualDelay = 10;
  if (fact.gap.unit == Unit::kDay && fact.gap.most > kUsualDelay && fact.gap.most < kUnbounded &&
      fact.basis != Basis::kGuessed)
    graph.add(from, {id, fact.to}, {Unit::kDay, fact.gap.least, kUsualDelay},
              Confidence::guess(0.6F));
}

// In the historical present ("It is 1916. Two years ago, …"), "ago" counts from the story's date.
// Adds each such date nearby as an alternative.
void add_other_presents(FactGraph& graph, SentenceId id, const Fact& fact) {
  constexpr SentenceId kReach = 8;
  for (SentenceId other = id - std::min(id, kReach); other < id; ++other) {
    const SentenceFacts& facts = graph.facts(other);
    for (const Fact& date : facts.facts) {
      if (date.kind != Kind::kDate || date.from.kind != Point::Kind::kTime ||
          date.to.kind != Point::Kind::kStart || !graph.time(other, date.from.index).written.year)
        continue;
      const auto clause = facts.occurrences[date.to.index].clause;
      const Clause* own = clause ? &graph.parse(other).clauses[*clause] : nullptr;
      if (own && own->tense == Tense::kPresent && own->aspect == Aspect::kNone)
        graph.add_alternative({other, date.from}, {id, fact.to}, fact.gap);
    }
  }
}

// Nobody is older than themselves, so if both mentions have the same entity, one link is wrong.
bool compares_with_self(const FactGraph& graph, SentenceId id, const Fact& fact) {
  if (!PlacedPoint{id, fact.from}.is_of_a_life() || fact.from.kind != fact.to.kind) return false;
  const Join* first = graph.join_at({id, fact.from.index});
  const Join* second = graph.join_at({id, fact.to.index});
  return first && second && first->entity == second->entity;
}

// A past claim, such as "She declared that she had been born in 1895", is often reported because it
// is untrue.
bool is_old_claim(const FactGraph& graph, SentenceId id, const Fact& fact) {
  if (fact.modality != Modality::kReported || fact.from.kind != Point::Kind::kStart) return false;
  const auto clause = graph.occurrence({id, fact.from}).clause;
  if (!clause) return false;
  const Parse& parse = graph.parse(id);
  const Clause& own = parse.clauses[*clause];
  const Clause* telling = own.parent ? &parse.clauses[*own.parent] : nullptr;
  const bool is_of_self = telling && telling->tense == Tense::kPast && telling->subject &&
                          own.subject &&
                          parse.folded(*telling->subject) == parse.folded(*own.subject);
  return is_of_self || (own.tense == Tense::kPast && own.aspect == Aspect::kPerfect);
}

bool follows_a_birth(const FactGraph& graph, SentenceId id, const Fact& fact) {
  const auto tells_of_one = [&](SentenceId other) {
    return std::ranges::any_of(graph.facts(other).facts, [&](const Fact& each) {
      return each.kind == Kind::kMilestone && each.to.kind == Point::Kind::kBirth &&
             each.probability != kBirthByContext && (other < id || each.cue.start < fact.cue.start);
    });
  };
  return tells_of_one(id) || (id > 0 && graph.in_one_paragraph(id - 1, id) && tells_of_one(id - 1));
}

// Adds a fact and its alternative readings.
void place_readings(FactGraph& graph, SentenceId id, std::span<const Fact> readings) {
  const Fact* fact = &readings.front();
  auto confidence = confidence_of(*fact);
  if (!confidence) return;
  if (compares_with_self(graph, id, *fact)) return;
  if (fact->kind == Kind::kMilestone && is_old_claim(graph, id, *fact))
    confidence = *confidence * Confidence::guess(0.4F);
  if (fact->kind == Kind::kMilestone && fact->probability == kBirthByContext) {
    if (!follows_a_birth(graph, id, *fact)) return;
    confidence = Confidence::guess(0.8F);
  }
  // Just after a death, the ranker often resolves the "him" of "they buried him" wrongly.
  if (const Join* buried = fact->kind == Kind::kOrder && fact->from.kind == Point::Kind::kDeath
                               ? graph.join_at({id, fact->from.index})
                               : nullptr;
      buried && buried->basis == Basis::kGuessed)
    confidence = *confidence * Confidence::guess(0.5F);
  if (fact->kind == Kind::kTense) return place_tense(graph, id, *fact, *confidence);
  const bool needs_now = fact->from == Point::now() || fact->to == Point::now();
  const bool has_now = needs_now && place_now(graph, id, *fact);
  if (needs_now && !has_now && readings.size() > 1) {
    // If the document has no date, "the 40-year-old Ada won in 1990" gives her age in 1990.
    readings = readings.subspan(1);
    fact = &readings.front();
    if (graph.parse(id).folded(fact->numeral.end) != "-")
      confidence = *confidence * Confidence::guess(0.6F);
  }
  graph.begin_statement(fact->kind, id, fact->cue, fact);
  if (fact->from.kind == Point::Kind::kStory) return place_in_story(graph, id, *fact, *confidence);
  for (const Fact& reading : readings) {
    const PlacedPoint from{id, reading.from};
    const PlacedPoint to{id, reading.to};
    const Extent gap = fact->kind == Kind::kOrder || fact->kind == Kind::kLength
                           ? within_one_cycle(graph, from, to, reading.gap)
                           : reading.gap;
    &reading == fact ? graph.add(from, to, gap, *confidence) : graph.add_alternative(from, to, gap);
  }
  if (fact->kind == Kind::kMilestone && fact->to.kind == Point::Kind::kDeath &&
      fact->from.kind == Point::Kind::kStart)
    place_at_opening_date(graph, {id, fact->from});
  if (fact->kind == Kind::kAge && readings.size() == 1 && !needs_now) date_age(graph, id, *fact);
  if (has_now && fact->kind == Kind::kStep && fact->from == Point::now())
    add_other_presents(graph, id, *fact);
  // An obituary gives the age at death.
  if (has_now && fact->kind == Kind::kAge && graph.has_died({id, fact->from.index}))
    graph.add_alternative({id, fact->from}, {id, Point::death(fact->from.index)}, fact->gap);
}

}  // namespace

void note_deaths(FactGraph& graph, SentenceId id) {
  for (const Fact& fact : graph.facts(id).facts) {
    if (fact.kind != Kind::kMilestone || fact.to.kind != Point::Kind::kDeath ||
        fact.modality > Modality::kReported)
      continue;
    if (const Join* join = graph.join_at({id, fact.to.index}))
      graph.file(graph.key_of(NoteKey::Kind::kStatedDeath, join->entity));
  }
}

void place_stated_facts(FactGraph& graph, SentenceId id) {
  const std::span<const Fact> facts = graph.facts(id).facts;
  if (facts.empty() || graph.is_retracted(id)) return;
  for (std::size_t first = 0, end = 1; first < facts.size(); first = end++) {
    while (end < facts.size() && facts[end].is_alternative) ++end;
    place_readings(graph, id, facts.subspan(first, end - first));
  }
}

void place_event_links(FactGraph& graph, SentenceId id) {
  const auto later_sentence = [](const EventLink& link) {
    return std::max(link.first.sentence, link.second.sentence);
  };
  for (const EventLink& link :
       std::ranges::equal_range(graph.links().all(), id, {}, later_sentence)) {
    const PlacedPoint first{link.first.sentence, Point::start(link.first.id)};
    const PlacedPoint second{link.second.sentence, Point::start(link.second.id)};
    const PlacedPoint later = std::max(first, second);
    const TokenId word = graph.occurrence(later).word;
    const Confidence confidence = Confidence::of(link.basis, link.probability);
    const bool same = link.kind == EventLink::Kind::kSame;
    graph.begin_statement(same ? Kind::kSame : Kind::kOrder, later.sentence, {word, word + 1});
    graph.add(first, second,
              same ? kSameMoment : within_one_cycle(graph, first, second, kNotEarlier), confidence);
    const PlacedPoint first_end{first.sentence, Point::end(link.first.id)};
    const PlacedPoint second_end{second.sentence, Point::end(link.second.id)};
    if (!same || !graph.has_node(first_end) || !graph.has_node(second_end)) continue;
    graph.begin_statement(Kind::kSame, later.sentence, {word, word + 1});
    graph.add(first_end, second_end, kSameMoment, confidence);
  }
}

}  // namespace thence
