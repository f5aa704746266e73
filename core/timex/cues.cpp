#include "timex/cues.h"

#include "base/words.h"

namespace thence::grammar {
namespace {

// How many tokens before an expression a cue word may stand.
constexpr TokenId kReach = 4;

bool looks_ahead(std::string_view word) {
  return is_one_of(
      word, {"scheduled", "due", "expected", "planned", "planning", "plan", "plans", "slated",
             "payable", "postponed", "adjourned", "upcoming", "deadline", "effective", "next"});
}

std::optional<ClauseId> clause_of(const Parse& parse, const TimeExpression& expression) {
  return parse.words[parse.head_of(expression.tokens)].clause;
}

bool is_past_perfect(const Clause& clause) {
  return clause.aspect == Aspect::kPerfect && clause.tense == Tense::kPast;
}

// "The June agreement", "Monday's ruling".
bool describes_noun(const Parse& parse, const TimeExpression& expression) {
  const Word& head = parse.words[parse.head_of(expression.tokens)];
  return head.head >= expression.tokens.end &&
         is_one_of(parse.words[head.head].pos, {Pos::kNoun, Pos::kPropn}) &&
         is_one_of(head.relation,
                   {Relation::kCompound, Relation::kNummod, Relation::kAmod, Relation::kNmodPoss});
}

// Whether "will" or "is to" precedes the expression, with no finite verb between them. Word order
// is used because the parser may attach the time to a more distant verb of saying.
bool follows_will(const Parse& parse, TokenId start) {
  for (TokenId token = start; token-- > 0;) {
    const Penn tag = parse.words[token].penn;
    if (tag == Penn::kMd) return is_one_of(parse.folded(token), {"will", "'ll", "wo", "shall"});
    if (is_one_of(parse.folded(token), {"is", "are"}) && parse.folded(token + 1) == "to")
      return true;
    if (is_one_of(tag, {Penn::kVbd, Penn::kVbp, Penn::kVbz})) break;
  }
  return false;
}

// "Is to open on Monday" lies ahead, but "was forced to close on Monday" does not.
std::optional<ExpectedSide> side_of_infinitive(const Parse& parse, const Clause& clause) {
  if (!clause.parent || !clause.marker || parse.folded(*clause.marker) != "to") return std::nullopt;
  // "They agreed to sell it in May" may date either the sale or the agreement.
  if (is_one_of(parse.folded(*clause.marker - 1), {"agreed", "agreement"}))
    return ExpectedSide::kNearest;
  const Clause& governor = parse.clauses[*clause.parent];
  // "It had been due to end on Friday" describes a plan whose date may have passed.
  if (clause.aspect == Aspect::kPerfect || is_past_perfect(governor)) return ExpectedSide::kNearest;
  const std::string_view verb = parse.folded(governor.predicate);
  if (looks_ahead(verb) || is_one_of(verb, {"set", "was", "were", "likely", "hoped", "intended"}) ||
      parse.governing_tense(*clause.parent) != Tense::kPast ||
      parse.folded(*clause.marker - 1) == "was") {
    return ExpectedSide::kFuture;
  }
  return std::nullopt;
}

// A participle shares the time of its governor: "is to resume trading on Monday", "has swung about,
// rising in June".
std::optional<ExpectedSide> side_of_governor(const Parse& parse, const Clause& clause) {
  if (clause.finite || !clause.parent) return std::nullopt;
  const Clause& governor = parse.clauses[*clause.parent];
  if (governor.aspect == Aspect::kPerfect && governor.tense == Tense::kPresent)
    return ExpectedSide::kPast;
  return side_of_infinitive(parse, governor);
}

std::optional<ExpectedSide> side_by_words(const Parse& parse, const TimeExpression& expression) {
  const TokenId start = expression.tokens.start;
  const std::string_view preposition = parse.folded(start - 1);
  if (preposition == "since" || preposition == "ended") return ExpectedSide::kPast;
  if (preposition == "for" && parse.folded(start - 2) == "set") return ExpectedSide::kFuture;
  // A fiscal quarter may be anywhere on the calendar.
  if (expression.meaning.fields.grain == Grain::kQuarter &&
      (parse.folded(expression.tokens.end) == "ended" ||
       slice(parse.text, expression.span).find("fiscal") != std::string_view::npos))
    return ExpectedSide::kSame;
  // A company "expects to report third-quarter earnings" once the quarter is over.
  if (expression.meaning.fields.grain == Grain::kQuarter &&
      !is_one_of(preposition, {"in", "by", "until", "during"}))
    return ExpectedSide::kLikelyPast;
  for (TokenId back = 1; back <= kReach; ++back) {
    // "They announced the plan on 21 August" dates the announcing.
    const bool object = parse.folded(start - back).starts_with("plan") &&
                        parse.words[start - back].pos == Pos::kNoun &&
                        !is_one_of(parse.folded(start - back + 1), {"to", "for"});
    if (looks_ahead(parse.folded(start - back)) && !object &&
        (back < kReach || preposition == "for")) {
      const bool overtaken =
          is_one_of(parse.folded(start - back - 1), {"been", "previously", "originally", "than"});
      return overtaken && parse.folded(start - back - 2) != "has" ? ExpectedSide::kNearest
                                                                  : ExpectedSide::kFuture;
    }
  }
  return std::nullopt;
}

}  // namespace

ExpectedSide side_by_grammar(const Parse& parse, const TimeExpression& expression) {
  if (const auto side = side_by_words(parse, expression)) return *side;
  const TokenId start = expression.tokens.start;
  const bool will = follows_will(parse, start);
  if (describes_noun(parse, expression))
    return will ? ExpectedSide::kNearest : ExpectedSide::kLikelyPast;
  if (will) return ExpectedSide::kFuture;
  const auto id = clause_of(parse, expression);
  if (!id) return ExpectedSide::kNearest;
  const Clause& clause = parse.clauses[*id];
  if (clause.modal && clause.aspect != Aspect::kPerfect && parse.folded(*clause.modal) != "could")
    return ExpectedSide::kFuture;
  if (const auto side = side_of_infinitive(parse, clause)) return *side;
  if (parse.folded(start - 1) == "until" && clause.tense == Tense::kPresent)
    return ExpectedSide::kFuture;
  if (is_one_of(parse.folded(clause.verb), {"planned", "planning", "plan", "plans", "scheduled"}) &&
      clause.verb + 1 < start && !is_past_perfect(clause))
    return ExpectedSide::kFuture;
  if (parse.folded(start - 1) == "through" && parse.governing_tense(*id) == Tense::kPresent)
    return ExpectedSide::kNearest;
  if (clause.aspect == Aspect::kPerfect && clause.tense != Tense::kFuture)
    return ExpectedSide::kPast;
  if (!clause.finite && parse.words[clause.verb].penn == Penn::kVbn) return ExpectedSide::kPast;
  if (const auto side = side_of_governor(parse, clause)) return *side;
  const Tense tense = parse.governing_tense(*id);
  return tense == Tense::kPast     ? ExpectedSide::kPast
         : tense == Tense::kFuture ? ExpectedSide::kFuture
                                   : ExpectedSide::kNearest;
}

bool has_future_tense(const Parse& parse, const TimeExpression& expression) {
  return follows_will(parse, expression.tokens.start);
}

bool means_nowadays(const Parse& parse, const TimeExpression& expression, bool narrative) {
  if (expression.tokens.size() != 1 || parse.folded(expression.tokens.start) != "today")
    return false;
  const auto id = clause_of(parse, expression);
  const bool present = id && parse.governing_tense(*id) == Tense::kPresent;
  const bool spoken =
      parse.text.find('"') != std::string::npos || parse.text.find("“") != std::string::npos;
  if (narrative) return present && !spoken;
  const std::string_view owned =
      parse.folded(expression.tokens.end) == "'s" ? parse.folded(expression.tokens.end + 1) : "";
  const bool of_a_kind =
      present && !owned.empty() && parse.words[expression.tokens.end + 1].penn == Penn::kNns;
  return of_a_kind ||
         is_one_of(owned, {"world", "society", "youth", "standards", "money", "dollars", "economy",
                           "modern"}) ||
         is_one_of(parse.folded(expression.tokens.start - 1), {"even", "world"});
}

bool is_aside(const Parse& parse, const TimeExpression& expression) {
  if (describes_noun(parse, expression) || parse.folded(expression.tokens.start - 1) == "since")
    return true;
  int open = 0;
  for (TokenId token = 0; token < expression.tokens.start; ++token) {
    open += (parse.folded(token) == "(") - (parse.folded(token) == ")");
  }
  return open > 0;
}

bool recurs_yearly(const Parse& parse, const TimeExpression& expression) {
  const auto id = clause_of(parse, expression);
  if (!id || !expression.meaning.written.day || describes_noun(parse, expression)) return false;
  const Clause& clause = parse.clauses[*id];
  const bool is_stative = clause.passive || clause.verb != clause.predicate;
  return clause.tense == Tense::kPresent && clause.aspect == Aspect::kNone && is_stative &&
         clause.type == ClauseType::kMain &&
         side_by_grammar(parse, expression) == ExpectedSide::kNearest;
}

bool is_background(const Parse& parse, const TimeExpression& expression) {
  const auto id = clause_of(parse, expression);
  if (!id) return false;
  const Clause& clause = parse.clauses[*id];
  // But "by 1958 he had gathered an army" does move the story to 1958.
  return clause.type == ClauseType::kRelative ||
         (clause.aspect == Aspect::kPerfect && clause.tense != Tense::kPresent &&
          parse.folded(expression.tokens.start - 1) != "by");
}

}  // namespace thence::grammar
