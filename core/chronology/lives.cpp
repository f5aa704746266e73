// Adds the constraints of a lifetime: what people do lies after their birth and, mostly, before
// their death.
#include <algorithm>

#include "base/hash.h"
#include "base/words.h"
#include "chronology/dated_events.h"
#include "chronology/life_notes.h"
#include "chronology/narrative_time.h"
#include "chronology/stages.h"
#include "chronology/story_role.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

constexpr int kOldest = 122;

// How certain it is that the subject is alive during the occurrence, or nothing if it need not be.
// The dead are still buried, honoured and published, and they remain, receive and appear. So
// passives are exempt, and verbs that need no intention give only a guess.
std::optional<Confidence> needs_life(const Parse& parse, const Occurrence& occurrence) {
  if (!occurrence.clause) return std::nullopt;
  const Clause& clause = parse.clauses[*occurrence.clause];
  const bool shares_passive =
      clause.type == ClauseType::kGapped && parse.clauses[*clause.parent].passive;
  const Verb verb = look_up_verb(parse.folded(clause.verb));
  const bool is_passive = clause.passive || shares_passive;
  const bool takes_office = is_passive && is_in(VerbClass::kAppointment, occurrence);
  if ((is_passive && !takes_office) || parse.governing_tense(*occurrence.clause) != Tense::kPast ||
      find_any(parse, clause.extent, "posthumous*"))
    return std::nullopt;
  // Only a guess, since the dead can be elected to a hall of fame.
  if (takes_office) return Confidence::guess(0.7F);
  const auto complement = clause.verb != clause.predicate
                              ? clause.predicate
                              : parse.child(clause.predicate, Relation::kXcomp);
  if (complement && parse.words[*complement].pos != Pos::kVerb) {
    // "Was mayor" and "became a judge" need a living subject, but "was the subject of a film" does
    // not.
    const bool is_office = look_up_noun(parse.folded(*complement)).field == NounField::kPerson;
    if (!is_office) return std::nullopt;
    return parse.child(*complement, Relation::kDet) ? Confidence::guess(0.6F)
                                                    : Confidence{Basis::kDerived};
  }
  // In "began to receive" the second verb decides, so the first proves nothing.
  if (complement) return std::nullopt;
  const bool is_transitive = occurrence.object.has_value();
  const bool unwilled = verb.field == VerbField::kPossession ||
                        (!is_transitive && (verb.field == VerbField::kChange ||
                                            verb.field == VerbField::kPerception));
  return unwilled ? Confidence::guess(0.7F) : Confidence{Basis::kDerived};
}

// Whether a thing's deed must follow its founding. Often it need not: a town is older than its
// charter, and a firm may count its years from a merger. A mistake is likely only where the text
// states the founding first, and then gives a date that is at most a century earlier.
bool must_follow_founding(const FactGraph& graph, PlacedPoint deed, const Time* founding) {
  constexpr int kLongBefore = 100;
  const Time* date = graph.date_of(deed);
  if (!founding || !date || date <= founding || !date->written.year || !founding->calendar ||
      !date->calendar || is_in(VerbClass::kInauguration, graph.occurrence(deed)))
    return false;
  return date->calendar->grain <= Grain::kYear &&
         date->calendar->year >= founding->calendar->year.value_or(0) - kLongBefore;
}

// How likely the doer is to be the person whom it was linked to, given the sentences that report
// that person's death. Just after a death, "he" is usually someone else, and the name of a child
// who died is often given to the next child.
Confidence allow_for_deaths(const FactGraph& graph, Place doer,
                            std::span<const SentenceId> deaths) {
  constexpr SentenceId kAfterDeath = 20;
  const bool dies_here = std::ranges::count(deaths, doer.sentence) > 0;
  const bool dies_twice = dies_here && deaths.back() > doer.sentence;
  const bool has_just_died = !dies_here &&
                             graph.parse(doer.sentence).words[doer.token].pos == Pos::kPron &&
                             graph.join_at(doer)->basis == Basis::kGuessed &&
                             std::ranges::any_of(deaths, [&](SentenceId death) {
                               return death < doer.sentence && death + kAfterDeath >= doer.sentence;
                             });
  return dies_twice || has_just_died ? Confidence::guess(0.4F) : Confidence{Basis::kDerived};
}

void place_deed(FactGraph& graph, PlacedPoint deed, TokenId doer, const Join& join) {
  const Parse& parse = graph.parse(deed.sentence);
  const Occurrence& occurrence = graph.occurrence(deed);
  const auto is = [&](VerbClass wanted) { return is_in(wanted, occurrence); };
  const bool is_person = graph.is_person(join.entity);
  if (is(VerbClass::kBirth) || is(VerbClass::kDeath) || is(VerbClass::kDissolution) ||
      (!is_person && is(VerbClass::kFounding) && !occurrence.object))
    return;
  // "Her marriage in 1931" is in her life, but "his picture of the battle in 333 BC" is not.
  if (!occurrence.clause && (occurrence.object || !names_event(parse, occurrence.head))) return;
  const bool is_sure = occurrence.clause && occurrence.modality == Modality::kAsserted;
  const Confidence told =
      (is_sure ? Confidence{Basis::kDerived} : Confidence::guess(0.7F)) *
      allow_for_deaths(graph, {deed.sentence, doer}, death_sentences(graph, join.entity));
  const bool has_died = is_dead(graph, join.entity);
  const auto alive = is_person || has_died ? needs_life(parse, occurrence) : std::nullopt;
  const TokenRange cue{occurrence.word, occurrence.word + 1};
  const PlacedPoint birth{deed.sentence, Point::birth(doer)};
  graph.begin_statement(Kind::kLife, deed.sentence, cue);
  if (is_person || must_follow_founding(graph, deed, founding_of(graph, join.entity)))
    graph.add(birth, deed, kNotEarlier, told);
  if (!alive) return;
  if (has_died) {
    graph.add(deed, {deed.sentence, Point::death(doer)}, kNotEarlier, told * *alive);
  } else {
    graph.add(birth, deed, {Unit::kYear, -kUnbounded, kOldest},
              told * *alive * Confidence::guess(0.7F));
  }
}

// Constrains an event to follow the birth of its object, and of its subject's possessor: nobody is
// appointed or married, or has a book published, before they are born. Only possessions that are
// acts or writings count, since someone's house or father may be older than they are.
void place_after_births(FactGraph& graph, PlacedPoint event) {
  const Parse& parse = graph.parse(event.sentence);
  const Occurrence& occurrence = graph.occurrence(event);
  if (!occurrence.clause || occurrence.modality != Modality::kAsserted) return;
  const auto add = [&](std::optional<TokenId> token) {
    const Join* join = graph.join_at(event.sentence, token);
    if (!join || !graph.is_person(join->entity) || !has_life(graph, join->entity)) return;
    graph.begin_statement(Kind::kLife, event.sentence, {occurrence.word, occurrence.word + 1});
    graph.add({event.sentence, Point::birth(*token)}, event, kNotEarlier, {Basis::kDerived});
  };
  add(occurrence.object);
  const NounField field = occurrence.subject ? look_up_noun(parse.folded(*occurrence.subject)).field
                                             : NounField::kUnknown;
  if (is_one_of(field, {NounField::kCommunication, NounField::kAct, NounField::kEvent}))
    add(parse.child(*occurrence.subject, Relation::kNmodPoss));
}

// Makes the event a thing's founding, if it is the one that the thing's age counts from.
void place_inauguration(FactGraph& graph, PlacedPoint event) {
  const Occurrence& occurrence = graph.occurrence(event);
  if (!is_in(VerbClass::kInauguration, occurrence)) return;
  const auto theme = theme_of(occurrence);
  const Join* join = graph.join_at(event.sentence, theme);
  if (!join || graph.is_person(join->entity) || inauguration_of(graph, join->entity) != event)
    return;
  graph.begin_statement(Kind::kMilestone, event.sentence, {occurrence.word, occurrence.word + 1});
  graph.add(event, {event.sentence, Point::birth(*theme)}, kSameMoment, Confidence::guess(0.7F));
}

// Whether a row of a programme lists the person as taking part: "Farewell, led by Ann Lee",
// "Keynote: Ann Lee".
bool is_in_programme(const FactGraph& graph, SentenceId id, const Mention& mention) {
  const Parse& parse = graph.parse(id);
  const TokenId start = mention.tokens.start;
  const bool is_agent = parse.folded(start - 1) == "by" && start > 1 &&
                        parse.words[start - 2].pos == Pos::kVerb &&
                        !look_up_verb(parse.folded(start - 2)).accomplishment;
  return is_one_of(graph.passage().sentences()[id].block->kind,
                   {BlockKind::kTableCell, BlockKind::kListItem}) &&
         mention.tokens.size() > 1 && is_one_of(parse.folded(mention.tokens.end), {"", ","}) &&
         (is_agent || (parse.folded(start - 1) == ":" && !parse.folded(start - 2).empty() &&
                       parse.words[start - 2].pos == Pos::kNoun));
}

// Constrains a person who is listed in a programme to be alive at the row's clock time.
void place_programme_row(FactGraph& graph, SentenceId id, TokenId name) {
  constexpr SentenceId kLongestRow = 8;
  const Passage& passage = graph.passage();
  const TimeId end = passage.first_time(id + 1);
  for (TimeId each = end; each-- > passage.first_time(id - std::min(id, kLongestRow));) {
    const Time& time = passage.times()[each];
    const auto day =
        time.written.clock && time.calendar ? interval_of(*time.calendar) : std::nullopt;
    if (!day) continue;
    const PlacedPoint point{time.sentence, Point::time(each - passage.first_time(time.sentence))};
    graph.begin_statement(Kind::kTime, time.sentence, time.expression->tokens);
    constexpr std::int64_t kSlack = 200 * kSecondsInDay;
    graph.add_window(
        point, {.gap = {Unit::kSecond, day->start - kSlack, day->end + kSlack}, .is_window = true},
        Confidence::guess(0.8F));
    graph.begin_statement(Kind::kLife, id, {name, name + 1});
    return graph.add(point, {id, Point::death(name)}, kNotEarlier, Confidence::guess(0.7F));
  }
}

}  // namespace

void place_deeds(FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  if (facts.facts.empty()) return;
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& occurrence = facts.occurrences[n];
    const PlacedPoint start{id, Point::start(n)};
    const PlacedPoint end{id, Point::end(n)};
    if (occurrence.modality > Modality::kReported ||
        (!graph.has_node(start) && !graph.has_node(end)))
      continue;
    place_inauguration(graph, start);
    if (graph.date_of(start)) place_after_births(graph, start);
    const Join* join = graph.join_at(id, occurrence.subject);
    if (!join || !has_life(graph, join->entity)) continue;
    for (const PlacedPoint point : {start, end}) {
      if (graph.has_node(point)) place_deed(graph, point, *occurrence.subject, *join);
    }
  }
}

// Finds people who act under their own name, in an undated clause, after their death has been
// reported, and dates the deed by its context. The document's topic is exempt, because a biography
// often sums up its subject's deeds after the death.
void place_deeds_of_the_dead(FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  for (const Mention& mention : facts.mentions) {
    if (mention.form != Mention::Form::kName) continue;
    const std::optional<Join>& join = graph.joins(id)[&mention - facts.mentions.data()];
    if (!join || !graph.is_person(join->entity)) continue;
    const std::vector<SentenceId> deaths = death_sentences(graph, join->entity);
    if (deaths.empty() || deaths.front() + 1 >= id || join->entity == graph.topic()) continue;
    // An adjective, as in "the present Mr Hale", may mark a different person of that name.
    if (mention.tokens.start > 0 &&
        graph.parse(id).words[mention.tokens.start - 1].pos == Pos::kAdj)
      continue;
    if (is_in_programme(graph, id, mention)) place_programme_row(graph, id, mention.head);
    const auto deed = std::ranges::find_if(facts.occurrences, [&](const Occurrence& each) {
      return each.subject == mention.head && is_narrated(graph.passage().sentences()[id], each);
    });
    if (deed == facts.occurrences.end()) continue;
    const PlacedPoint point{
        id, Point::start(static_cast<OccurrenceId>(deed - facts.occurrences.begin()))};
    const Parse& parse = graph.parse(id);
    const auto alive = needs_life(parse, *deed);
    if (alive && alive->basis != Basis::kGuessed && !has_time(facts, point.point) &&
        !is_state(parse, parse.clauses[*deed->clause]) &&
        parse.clauses[*deed->clause].aspect == Aspect::kNone &&
        !look_up_verb(parse.folded(deed->word)).reporting &&
        place_in_narrative(graph, point, {deed->word, deed->word + 1}))
      place_deed(graph, point, mention.head, *join);
  }
}

}  // namespace thence
