#include "papers/anchors.h"

#include "base/words.h"
#include "learn/hashed_features.h"
#include "learn/rule_list.h"
#include "models/models.h"
#include "syntax/clauses.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

// The clause's first date or time of day, or failing that any time expression in it.
std::optional<TimeId> explicit_time(const Passage& passage, Place verb) {
  const Parse& parse = passage.parse(verb.sentence);
  std::optional<TimeId> found;
  for (TimeId id = passage.first_time(verb.sentence); id < passage.first_time(verb.sentence + 1);
       ++id) {
    if (parse.words[passage.role(id).head].clause != parse.words[verb.token].clause) continue;
    if (passage.times()[id].calendar) return id;
    if (!found) found = id;
  }
  return found;
}

std::string grain_group(const std::optional<CalendarTime>& time) {
  if (!time) return "non-specific";
  if (time->grain < Grain::kDay) return "time of day";
  if (time->grain == Grain::kDay) return "day";
  if (time->grain <= Grain::kWeek) return "week";
  return time->grain < Grain::kYear ? "month" : "year";
}

// The word that introduces a temporal modifier with no time expression: "after an altercation".
std::string_view other_modifier(const Parse& parse, const Clause& clause) {
  for (TokenId id = clause.extent.start; id < clause.extent.end; ++id) {
    const Word& word = parse.words[id];
    if (word.head != clause.predicate || word.time_tag != TimeTag::kOutside) continue;
    const std::string_view lead =
        word.relation == Relation::kObl ? preposition_of(parse, id) : parse.folded(id);
    if (word.relation != Relation::kMark &&
        is_one_of(lead, {"after", "before", "during", "since", "until", "following", "earlier",
                         "later", "previously", "then", "afterwards", "meanwhile", "already"})) {
      return lead;
    }
  }
  return "none";
}

ClauseFeatures describe(const Passage& passage, const Event& event, const Clause* previous) {
  const PlacedSentence& sentence = passage.sentences()[event.place.sentence];
  const Parse& parse = *sentence.parse;
  const Clause& clause = *event.clause;
  const Verb verb = look_up_verb(parse.folded(clause.verb));
  const std::optional<TimeId> time = explicit_time(passage, event.place);
  const std::string_view preposition = time ? passage.role(*time).preposition : "";
  const auto text = [](std::string_view value) {
    return std::string(value.empty() ? "none" : value);
  };
  const auto flag = [](bool value) { return std::string(value ? "yes" : "no"); };
  const auto count = [](std::int64_t n) { return std::to_string(bucket(n, {1, 2, 4})); };
  const auto shift = [&](auto Clause::* part) {
    if (!previous || previous->*part == clause.*part) return text("");
    return text(name(previous->*part)) + " to " + text(name(clause.*part));
  };
  // The paper counts every clause that is not finite as a complement.
  const bool complement = !clause.finite && clause.type != ClauseType::kRelative;
  return {
      text(name(complement ? ClauseType::kComplement : clause.type)),
      count(&clause - parse.clauses.data()),
      count(sentence.paragraph),
      count(event.place.sentence),
      text(clause.marker ? parse.folded(*clause.marker) : ""),
      text(preposition),
      time ? grain_group(passage.times()[*time].calendar) : text(""),
      text(other_modifier(parse, clause)),
      flag(sentence.is_quoted(clause.verb)),
      flag(verb.reporting),
      flag(verb.stative),
      flag(verb.accomplishment),
      text(clause.modal && clause.tense == Tense::kNone ? "modal" : name(clause.tense)),
      text(name(clause.aspect)),
      shift(&Clause::tense),
      shift(&Clause::aspect),
      text(time ? name(anchor_of_preposition(preposition)) : ""),
      grain_group(passage.calendar_of(event.tracked_time)),
  };
}

}  // namespace

std::vector<ClauseFeatures> track_by_the_paper(const Passage& passage, std::span<Event> events) {
  std::optional<TimeId> latest;  // None is the document's date.
  for (SentenceId id = 0; id < passage.size(); ++id) {
    const PlacedSentence& sentence = passage.sentences()[id];
    const Parse& parse = *sentence.parse;
    const auto event_of = [&](ClauseId clause) -> Event& {
      return events[*find_event(events, {id, parse.clauses[clause].verb})];
    };
    for (const ClauseId clause_id : clauses_from_the_top(parse)) {
      const Clause& clause = parse.clauses[clause_id];
      Event& event = event_of(clause_id);
      std::optional<TimeId> value = explicit_time(passage, event.place);
      if (!value || !passage.times()[*value].calendar) {
        const bool quoted = clause.parent && sentence.is_quoted(clause.verb);
        value = look_up_verb(parse.folded(clause.verb)).reporting ? std::nullopt
                : quoted ? event_of(*clause.parent).tracked_time
                         : latest;
      }
      event.tracked_time = value;
      if (clause.type != ClauseType::kRelative) latest = value;
    }
  }

  std::vector<ClauseFeatures> features;
  const Clause* previous = nullptr;
  for (const Event& event : events) {
    if (!event.clause) continue;
    features.push_back(describe(passage, event, previous));
    previous = event.clause;
  }
  return features;
}

void anchor_by_the_paper(const Passage& passage, std::span<Event> events) {
  static const RuleList anchors(papers_weights().text("anchor.rules"));
  static const RuleList moves(papers_weights().text("move.rules"));
  const std::vector<ClauseFeatures> features = track_by_the_paper(passage, events);
  auto next = features.begin();
  for (Event& event : events) {
    if (!event.clause) continue;
    event.tracked_anchor = static_cast<Anchor>(anchors.classify(*next));
    event.move = static_cast<Move>(moves.classify(*next++));
  }
}

}  // namespace thence
