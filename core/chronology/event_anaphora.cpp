// Resolves references to events that are dated elsewhere. "Two weeks after entries close" assumes
// that the reader knows when they close. Each dated event that such words may refer to is a
// reading, and the text is wrong only if none of them fits.
#include <algorithm>

#include "base/hash.h"
#include "base/words.h"
#include "chronology/dated_events.h"
#include "chronology/reference_points.h"
#include "chronology/stages.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The weights of the evidence that two mentions are one event.
constexpr float kSameHead = 2;
constexpr float kHeadAmongWords = 1.5F;
constexpr float kLikeHead = 1;
constexpr float kSameParticipant = 1.5F;
constexpr float kSharedWord = 1;
constexpr float kUnsharedWord = -0.4F;
constexpr float kEnough = 1.9F;
constexpr float kClearLead = 0.95F;

struct AnaphoricEvent {
  PlacedPoint point;
  const Occurrence& occurrence;
  std::vector<std::uint32_t> words;
};

struct Candidate {
  IndexedEvent event;
  float score = 0;
};

// 1 if the subject of the anaphoric event takes part in the dated one, -1 if someone else does
// instead, and 0 if that is unknown.
int compare_participants(const FactGraph& graph, const AnaphoricEvent& anaphor,
                         const IndexedEvent& event) {
  const Join* own = graph.join_at(anaphor.point.sentence, anaphor.occurrence.subject);
  if (!own || !event.occurrence) return 0;
  const Join* subject = graph.join_at(event.start.sentence, event.occurrence->subject);
  const Join* object = graph.join_at(event.start.sentence, event.occurrence->object);
  if ((subject && subject->entity == own->entity) || (object && object->entity == own->entity))
    return 1;
  const auto is_person = [&](const Join* join) { return join && graph.is_person(join->entity); };
  return is_person(own) && (subject || !event.occurrence->clause) ? -1 : 0;
}

// "Became an orphan" does not refer to "became president".
bool has_other_object(const FactGraph& graph, const AnaphoricEvent& anaphor,
                      const IndexedEvent& event, std::span<const std::uint32_t> its_words) {
  const Parse& parse = graph.parse(anaphor.point.sentence);
  const Occurrence& own = anaphor.occurrence;
  auto object = own.object ? own.object : parse.child(own.head, Relation::kXcomp);
  if (own.clause && parse.clauses[*own.clause].passive) object = own.subject;
  const std::uint32_t lemma = object ? lemma_at(parse, *object) : 0;
  return lemma != 0 && !std::ranges::binary_search(its_words, lemma) &&
         (!own.clause || object != own.subject || compare_participants(graph, anaphor, event) == 0);
}

float score_of(const FactGraph& graph, const AnaphoricEvent& anaphor, const IndexedEvent& event) {
  const Occurrence& own = anaphor.occurrence;
  const Occurrence* other = event.occurrence;
  const std::vector<std::uint32_t> words = words_of(graph, event);
  const int participants = compare_participants(graph, anaphor, event);
  const bool is_copula = own.clause && own.word != own.head;
  float score = 0;
  if (is_copula) {
    score = 0.5F;
  } else if (other && other->lemma == own.lemma) {
    score = kSameHead;
  } else if (std::ranges::binary_search(words, own.lemma) && (!other || !own.clause)) {
    score = other ? kHeadAmongWords : kSameHead;
  } else if (other && (distinctive_classes(*other) & distinctive_classes(own)) != 0) {
    score = kLikeHead;
  } else if (other) {
    return 0;
  }
  if (participants < 0 || (other && has_other_object(graph, anaphor, event, words))) return 0;
  float support = participants > 0 ? kSameParticipant : 0;
  int unshared = 0;
  for (const std::uint32_t word : anaphor.words) {
    if (word == own.lemma) continue;
    if (!std::ranges::binary_search(words, word)) {
      ++unshared;
    } else if (participants == 0 || !own.subject ||
               word != lemma_at(graph.parse(anaphor.point.sentence), *own.subject)) {
      support += kSharedWord;
    }
  }
  // A shared verb alone is too little, since many people do the same thing at many times.
  if (own.clause && support == 0) return 0;
  if (!other && score == 0) score = kLikeHead;
  return score + support + kUnsharedWord * static_cast<float>(std::min(unshared, 3));
}

std::vector<Candidate> candidates_for(const FactGraph& graph, const AnaphoricEvent& anaphor) {
  const SentenceId id = anaphor.point.sentence;
  std::vector<IndexedEvent> found;
  for (const std::uint32_t word : anaphor.words) find_by_word(graph, word, found);
  find_alike(graph, anaphor.occurrence, found);
  const Parse& parse = graph.parse(id);
  const auto clause = parse.words[anaphor.occurrence.head].clause;
  const bool is_story = clause && parse.governing_tense(*clause) == Tense::kPast;
  std::vector<Candidate> candidates;
  for (const IndexedEvent& event : found) {
    // A story refers only to earlier text, but a timetable may refer ahead.
    if (event.sentences.contains(id) || (is_story && event.sentences.start > id)) continue;
    const float score = score_of(graph, anaphor, event);
    if (score >= kEnough) candidates.push_back({event, score});
  }
  const auto distance = [&](const Candidate& each) {
    const SentenceId other = each.event.sentences.start;
    return other < id ? id - other : 2 * (other - id);
  };
  std::ranges::sort(candidates, {}, [&](const Candidate& each) {
    return std::tuple(-each.score, distance(each), each.event.start, each.event.sentences);
  });
  const float best = candidates.empty() ? 0 : candidates.front().score;
  std::erase_if(candidates, [&](const Candidate& each) { return each.score < best - kClearLead; });
  // Which is nearer, of one before and one after, depends on all the text between them.
  SentenceRange extent{id, id + 1};
  for (const Candidate& each : candidates) extent = extent.joined(each.event.sentences);
  if (extent.start < id && extent.end > id + 1) graph.depend_on(extent);
  return candidates;
}

// Links the point to its candidate antecedents. Returns whether it has any.
bool place_end(FactGraph& graph, const Fact& fact, PlacedPoint point, TokenRange left_out,
               float least_score) {
  const Occurrence& occurrence = graph.occurrence(point);
  const Noun noun = look_up_noun(graph.parse(point.sentence).folded(occurrence.head));
  // A birth or a death is known by whose it is, and "the time" is of anything.
  if (is_in(VerbClass::kBirth, occurrence) || is_in(VerbClass::kDeath, occurrence) ||
      noun.lemma == hash_text("time") || noun.lemma == hash_text("birth"))
    return false;
  const AnaphoricEvent anaphor{point, occurrence,
                               words_of(graph, point.sentence, occurrence, left_out)};
  const std::vector<Candidate> candidates = candidates_for(graph, anaphor);
  if (candidates.empty() || candidates.front().score < least_score) return false;
  const float score = candidates.front().score;
  const auto point_of = [&](const IndexedEvent& event) {
    return event.end && is_in(VerbClass::kEnding, occurrence) ? *event.end : event.start;
  };
  graph.begin_statement(Kind::kSame, point.sentence, {occurrence.word, occurrence.word + 1}, &fact);
  graph.add(point_of(candidates.front().event), point, kSameMoment,
            Confidence::guess(score >= 3   ? 0.85F
                              : score >= 2 ? 0.75F
                                           : 0.6F));
  for (const Candidate& other : std::span(candidates).subspan(1))
    graph.add_alternative(point_of(other.event), point, kSameMoment);
  return true;
}

// Whether the clause presupposes an event that is known already. A past tense usually introduces a
// new event, but a clause after "when" does not, and neither does the present tense of a timetable.
bool is_taken_as_known(const Parse& parse, const Occurrence& occurrence) {
  if (!occurrence.clause || is_in(VerbClass::kHappening, occurrence)) return false;
  const Clause& clause = parse.clauses[*occurrence.clause];
  return parse.folded(clause.marker.value_or(clause.extent.start)) == "when" ||
         (is_one_of(clause.tense, {Tense::kPresent, Tense::kFuture}) &&
          clause.aspect == Aspect::kNone);
}

// The fallback for a step whose event has no antecedent. Minutes and hours count from one of the
// clock times just mentioned, and days and weeks from a day in the same sentence.
void place_at_recent_time(FactGraph& graph, SentenceId id, const Fact& fact) {
  const bool is_short = fact.gap.unit == Unit::kSecond;
  const SentenceId reach = is_short ? 5 : 0;
  const PlacedPoint origin{id, fact.from};
  bool is_first = true;
  for (const ReferencePoint& each :
       reference_points_before(graph, {id, fact.cue.start}, fact.to, reach)) {
    const Time* time = graph.date_of(each.point);
    if (!time || !time->calendar ||
        !(is_short ? time->calendar->hour.has_value() : time->written.day.has_value()))
      continue;
    if (!std::exchange(is_first, false)) {
      graph.add_alternative(each.point, origin, kSameMoment);
      continue;
    }
    const TokenId word = graph.occurrence(origin).word;
    graph.begin_statement(Kind::kSame, id, {word, word + 1}, &fact);
    graph.add(each.point, origin, kSameMoment, Confidence::guess(0.6F));
  }
}

}  // namespace

void place_anaphoric_events(FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  const auto is_open = [&](Point point) {
    return point.kind == Point::Kind::kStart && !facts.date_of(point);
  };
  for (const Fact& fact : facts.facts) {
    if (!is_one_of(fact.kind, {Kind::kStep, Kind::kAge}) || fact.is_alternative ||
        fact.modality > Modality::kPlanned || fact.probability < 0.5F || graph.is_retracted(id))
      continue;
    const TokenId size = graph.parse(id).size();
    bool has_origin = !is_open(fact.from);
    if (!has_origin) {
      has_origin = place_end(graph, fact, {id, fact.from}, {0, fact.cue.end}, kEnough);
      if (!has_origin && fact.gap.unit <= Unit::kDay && fact.gap.least > 0)
        place_at_recent_time(graph, id, fact);
    }
    if (!has_origin || !is_open(fact.to)) continue;
    const Occurrence& landing = facts.occurrences[fact.to.index];
    const bool is_own_age =
        fact.kind == Kind::kAge && graph.parse(id).words[fact.cue.start].clause == landing.clause;
    if (is_own_age || !is_taken_as_known(graph.parse(id), landing)) continue;
    const bool precedes = landing.word < fact.cue.start;
    place_end(graph, fact, {id, fact.to}, precedes ? TokenRange{fact.cue.start, size} : fact.cue,
              kSameHead + 0.5F);
  }
}

}  // namespace thence
