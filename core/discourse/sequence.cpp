#include "discourse/sequence.h"

#include "base/words.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

// Whether the verb only introduces reported speech, as "said" does in "he said the bus stopped".
bool only_reports(const Parse& parse, const Event& event) {
  const TokenId verb = event.clause->predicate;
  return event.event_class == EventClass::kReporting &&
         (parse.child(verb, Relation::kCcomp) ||
          parse.words[verb].relation == Relation::kParataxis);
}

// Whether the clause moves the story on, rather than describing something in it.
bool moves_story_on(const Parse& parse, const Clause* clause) {
  while (parse.words[clause->predicate].relation == Relation::kConj && clause->parent) {
    clause = &parse.clauses[*clause->parent];
  }
  const bool reported =
      clause->parent && clause->finite &&
      parse.words[clause->predicate].relation == Relation::kCcomp &&
      parse.words[parse.clauses[*clause->parent].verb].event == EventClass::kReporting;
  return clause->type == ClauseType::kMain || reported;
}

bool is_spoken(const Passage& passage, const Event& event) {
  return passage.sentences()[event.place.sentence].is_quoted(event.place.token);
}

bool can_precede(const Passage& passage, const Event& earlier, const Event& own) {
  const Parse& parse = passage.parse(earlier.place.sentence);
  const Clause& clause = *earlier.clause;
  if (earlier.place.sentence == own.place.sentence) {
    const auto is_joined = [&](const Clause& c) {
      return is_one_of(parse.words[c.predicate].relation, {Relation::kConj, Relation::kParataxis});
    };
    const bool is_parent = own.clause->parent == parse.words[clause.verb].clause;
    if (is_joined(*own.clause) && own.clause->parent) {
      return is_parent || (is_joined(clause) && clause.parent == own.clause->parent);
    }
    // "After she had signed it, she then left."
    if (clause.parent == parse.words[own.clause->verb].clause) {
      return clause.marker && is_one_of(parse.folded(*clause.marker), {"after", "once", "when"});
    }
  }
  // Dialogue and the narration around it are separate sequences of events.
  if (is_spoken(passage, earlier) != is_spoken(passage, own)) return false;
  if (only_reports(parse, earlier)) {
    const bool is_dialogue = !is_spoken(passage, own) && has_any(parse, "\"");
    return is_dialogue ||
           (own.event_class == EventClass::kReporting && moves_story_on(parse, &clause));
  }
  return moves_story_on(parse, &clause);
}

}  // namespace

void join_to_preceding_event(const Passage& passage, const Then& then, std::span<Event> events) {
  const Parse& parse = passage.parse(then.place.sentence);
  const std::optional<EventId> id = find_clause_event(events, parse, then.place);
  if (!id) return;
  Event& own = events[*id];
  // "Went to Paris, then Rome" orders two places, not two clauses.
  const TokenId head = parse.words[then.place.token].head;
  if (own.place < then.place && head != own.clause->predicate) return;

  std::optional<EventId> nearest;
  for (EventId other = *id; other-- > *id - std::min(*id, kEventReach);) {
    const Event& earlier = events[other];
    if (!earlier.clause || then.place < earlier.place) continue;
    // Look farther back across dialogue, since the narration continues around it.
    const SentenceId reach =
        nearest && is_spoken(passage, events[*nearest]) != is_spoken(passage, own) ? 8 : 2;
    if (nearest && earlier.place.sentence + reach < own.place.sentence) break;
    if (can_precede(passage, earlier, own)) {
      nearest = other;
      break;
    }
    if (!nearest) nearest = other;
  }
  own.follows = nearest;
}

}  // namespace thence
