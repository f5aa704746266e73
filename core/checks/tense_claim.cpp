#include "checks/tense_claim.h"

#include "base/words.h"
#include "checks/dating.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// The words that put a clause in the future, from the first to the verb: "will open", "is due to
// open".
std::optional<TokenId> future_mark(const Parse& parse, const Clause& clause,
                                   bool deadline = false) {
  if (clause.modal && clause.tense == Tense::kFuture) {
    // "He will have left in 2019" is a guess about the past, and "shall" in law a duty.
    const bool plain =
        (deadline || clause.aspect != Aspect::kPerfect) && parse.folded(*clause.modal) != "shall";
    return plain ? clause.modal : std::nullopt;
  }
  if (!clause.marker || parse.folded(*clause.marker) != "to" || clause.aspect == Aspect::kPerfect)
    return std::nullopt;
  const TokenId to = *clause.marker;
  if (!is_any(parse.folded(to - 1), kPlanned))
    return is_any(parse.folded(to - 1), "is|are") && clause.type == ClauseType::kMain
               ? std::optional(to - 1)
               : std::nullopt;
  // "The firm's plan to buy".
  if (parse.words[to - 1].pos == Pos::kNoun) return std::nullopt;
  if (const auto be = find_any(parse, tokens_before(to - 1, 2), "is|are|am|'s|'re|'m")) return be;

  return is_one_of(parse.words[to - 1].penn, {Penn::kVbz, Penn::kVbp}) ? std::optional(to - 1)
                                                                       : std::nullopt;
}

// "Will run from 3 to 5 May 2019", "will go on sale from May 2019".
std::optional<ClauseId> clause_running_to(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  const TokenId start = draft.tokens(draft.time(id).range_start.value_or(id)).start;
  // "Will rise from 1986" names a year to compare with, but a day is when the change comes.
  const bool changes =
      draft.time(id).written.day && reads_up_to(parse, start, "will rise|increase|change from");
  const bool runs = reads_up_to(parse, start,
                                "run|place|held|closed|shut|open|available|sale|apply|effective|"
                                "valid|operate from|on|between");
  if (draft.role(id).starts_range || (!changes && !runs)) return std::nullopt;
  return parse.words[start - 2].clause;
}

}  // namespace

std::optional<Claim> claim_about(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  const TokenId start = draft.tokens(id).start;
  if (reads_up_to(parse, start,
                  "is|are now|currently|still|tentatively? "
                  "scheduled|planned|set|slated|due|expected|anticipated for|in|on|by") ||
      reads_up_to(parse, start,
                  "is|are now|currently|still? scheduled|planned|slated|due for "
                  "completion|release|launch|publication|delivery in|on")) {
    const auto be = find_any(parse, tokens_before(start, 6), "is|are");
    const auto clause = parse.words[start - 2].clause;
    return clause ? std::optional(Claim{*be, *clause}) : std::nullopt;
  }
  if (reads_up_to(parse, start, "will be in|on") ||
      (reads_up_to(parse, start, "next * *? is in|on") && parse.clauses.size() == 1)) {
    const auto clause = parse.words[start - 2].clause;
    return clause ? std::optional(Claim{start - 2 - (parse.folded(start - 2) == "be"), *clause})
                  : std::nullopt;
  }
  const auto inner = parse.words[draft.role(id).head].clause;
  if (inner && reads_up_to(parse, start, "upcoming|forthcoming * *? in|on")) {
    return parse.governing_tense(*inner) == Tense::kPast
               ? std::nullopt
               : std::optional(Claim{
                     *find_any(parse, tokens_before(start, 4), "upcoming|forthcoming"), *inner});
  }
  // "Coming soon in 2019".
  if (inner && reads_as(parse, {0, start}, "coming|opening|launching soon in|on|:|-|--?"))
    return Claim{0, *inner};
  if (inner && draft.word_before(id) == "since" && parse.clauses[*inner].tense == Tense::kPresent &&
      parse.clauses[*inner].aspect >= Aspect::kPerfect) {
    return Claim{start - 1, *inner, false};
  }
  auto clause = clause_dated(draft, id);
  const auto governor = draft.role(id).governor;
  const bool deadline = (is_one_of(draft.word_before(id), {"by", "until", "till", "through"}) ||
                         reads_up_to(parse, start, "starting|beginning in|on|from?")) &&
                        governor && parse.words[*governor].clause &&
                        parse.clauses[*parse.words[*governor].clause].predicate == *governor;
  // "Figures will be available through 2020" says what they cover.
  if (reads_up_to(parse, start, "available through")) return std::nullopt;
  if (!clause && deadline) clause = parse.words[*governor].clause;
  if (!clause) clause = clause_running_to(draft, id);
  const bool bounded = reads_up_to(parse, start, "no|not earlier|later|sooner than");
  if (!clause && bounded && start > 3) clause = parse.words[start - 4].clause;
  if (!clause) return std::nullopt;
  const Clause& own = parse.clauses[*clause];
  // "Will examine the crash in 2019".
  const auto object = parse.child(own.predicate, Relation::kObj);
  if (object && *object < start && is_any(parse.folded(own.verb), kLooksBack)) return std::nullopt;
  // In "will hear from the winners in 2019", the date may well be the winners'.
  if (own.verb < start && !draft.time(id).range_start &&
      find_any(parse, {own.verb, start - 1}, "from|about|as|than|those|what|:")) {
    return std::nullopt;
  }
  if (const auto mark = future_mark(parse, own, draft.word_before(id) == "by"))
    return Claim{*mark, *clause};
  // "Will continue to grow in 2019".
  if (own.parent && parse.words[own.predicate].relation == Relation::kXcomp) {
    if (const auto mark = future_mark(parse, parse.clauses[*own.parent]))
      return Claim{*mark, *own.parent};
  }
  const bool past =
      own.tense == Tense::kPast && own.aspect == Aspect::kNone && own.verb == own.predicate &&
      !bounded && !deadline && own.finite && !own.marker && parse.folded(own.verb + 1) != "for" &&
      !find_any(parse, tokens_before(own.verb, 3), "to") && subject_of(parse, *clause) &&
      draft.sentence(draft.time(id).sentence).block->kind != BlockKind::kTableCell &&
      is_main_line(parse, *clause);
  // "Announced a ban in 2030" dates the ban.
  const bool dates_object = object && *object < start &&
                            (parse.words[*object].event != EventClass::kNone ||
                             parse.words[own.verb].event != EventClass::kOccurrence);
  return past && !dates_object && governor == own.predicate
             ? std::optional(Claim{own.verb, *clause, false})
             : std::nullopt;
}

}  // namespace thence::checks
