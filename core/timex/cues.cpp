#include "timex/cues.h"

#include "base/words.h"

namespace thence::grammar {
namespace {

// How far before an expression a word may be and still bear on it.
constexpr TokenId kReach = 4;

bool looks_ahead(std::string_view word) {
  return is_one_of(word, {"scheduled", "due", "expected", "planned", "slated", "payable",
                          "postponed", "adjourned", "upcoming", "deadline", "effective", "next"});
}

std::optional<ClauseId> clause_of(const Parse& parse, const TimeExpression& expression) {
  return parse.words[parse.head_of(expression.tokens)].clause;
}

// "Agreed to sell it on Monday" lies ahead, but "was forced to close on Monday" does not.
bool is_intended(const Parse& parse, const Clause& clause) {
  if (!clause.parent || !clause.marker || parse.folded(*clause.marker) != "to" ||
      clause.aspect == Aspect::kPerfect)
    return false;
  const Clause& governor = parse.clauses[*clause.parent];
  const std::string_view verb = parse.folded(governor.predicate);
  return looks_ahead(verb) || is_one_of(verb, {"set", "is", "are", "was", "were", "likely"}) ||
         parse.governing_tense(*clause.parent) != Tense::kPast ||
         (parse.folded(*clause.marker - 1) == "was");
}

}  // namespace

Side side_by_grammar(const Parse& parse, const TimeExpression& expression) {
  const TokenId start = expression.tokens.start;
  if (parse.folded(start - 1) == "since" || parse.folded(start - 1) == "ended") return Side::kPast;
  for (TokenId back = 1; back <= kReach; ++back) {
    if (looks_ahead(parse.folded(start - back)) &&
        (back < kReach || parse.folded(start - 1) == "for"))
      return Side::kFuture;
  }
  if (parse.folded(start - 1) == "for" && parse.folded(start - 2) == "set") return Side::kFuture;
  const auto id = clause_of(parse, expression);
  if (!id) return Side::kNearest;
  const Clause& clause = parse.clauses[*id];
  if (clause.modal && clause.aspect != Aspect::kPerfect && parse.folded(*clause.modal) != "could")
    return Side::kFuture;
  if (is_intended(parse, clause)) return Side::kFuture;
  if (clause.aspect == Aspect::kPerfect && clause.tense != Tense::kFuture) return Side::kPast;
  if (!clause.finite && parse.words[clause.verb].penn == Penn::kVbn) return Side::kPast;
  switch (parse.governing_tense(*id)) {
    case Tense::kPast:
      return Side::kPast;
    case Tense::kFuture:
      return Side::kFuture;
    default:
      return Side::kNearest;
  }
}

bool is_aside(const Parse& parse, const TimeExpression& expression) {
  const Word& head = parse.words[parse.head_of(expression.tokens)];
  const bool before_noun =
      head.head >= expression.tokens.end &&
      is_one_of(parse.words[head.head].pos, {Pos::kNoun, Pos::kPropn}) &&
      is_one_of(head.relation, {Relation::kCompound, Relation::kNummod, Relation::kAmod});
  if (before_noun || parse.folded(expression.tokens.start - 1) == "since") return true;
  int open = 0;
  for (TokenId token = 0; token < expression.tokens.start; ++token) {
    open += (parse.folded(token) == "(") - (parse.folded(token) == ")");
  }
  return open > 0;
}

bool is_subordinate(const Parse& parse, const TimeExpression& expression) {
  const auto id = clause_of(parse, expression);
  if (!id) return false;
  const Clause& clause = parse.clauses[*id];
  return clause.type == ClauseType::kRelative ||
         (clause.aspect == Aspect::kPerfect && clause.tense != Tense::kPresent);
}

}  // namespace thence::grammar
