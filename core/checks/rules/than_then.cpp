#include "base/words.h"
#include "checks/assertion.h"
#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/comparison.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/swapped_word.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Whether the "than" continues an earlier comparison: "taller than Tom and than Ann", or "Than Tom,
// I mean" after a sentence with a "than".
bool repeats_comparison(const CheckContext& context, Place place) {
  const Parse& parse = context.parse(place.sentence);
  const TokenId at = place.token;
  const bool clause_follows = std::ranges::any_of(parse.clauses, [&](const Clause& clause) {
    return clause.verb > at &&
           !find_any(parse, {at + 2, std::max(clause.verb, at + 2)}, ",|which|that|who");
  });
  if (at == 0)
    return !clause_follows && place.sentence > 0 &&
           has_any(context.parse(place.sentence - 1), "than");
  return !clause_follows && is_any(parse.folded(at - 1), "and|or|,|--") &&
         find_any(parse, {0, at}, "than");
}

// "Than" is also a name.
bool may_be_name(const Parse& parse, TokenId than) {
  if (parse.written(than) != "Than") return false;
  const bool opens = than == 0 || is_any(parse.folded(than - 1), "\"|'|(|:|.|)");
  return !opens || parse.words[than].pos == Pos::kPropn ||
         (than + 1 < parse.size() && parse.words[than + 1].pos == Pos::kPropn);
}

// Whether "that" may be the intended word: "the driver than controls it", "it means than we must
// go", "by than time". The models only choose between "then" and "than".
bool may_be_that(const Parse& parse, TokenId than) {
  if (than == 0 || than + 1 == parse.size()) return false;
  const Word& before = parse.words[than - 1];
  const Pos after = parse.words[than + 1].pos;
  const bool opens_clause =
      is_one_of(after, {Pos::kDet, Pos::kPron, Pos::kNoun, Pos::kPropn, Pos::kSconj});
  switch (before.pos) {
    case Pos::kNoun:
    case Pos::kPropn:
    case Pos::kAdj:
      return after != Pos::kPunct;
    case Pos::kAdp:
      return is_one_of(after, {Pos::kNoun, Pos::kAdj});
    case Pos::kVerb:
    case Pos::kAux:
    case Pos::kPron:
      return opens_clause;
    default:
      return false;
  }
}

// Whether the previous word is one that "than" never follows, even after a comparative.
bool excludes_than(const Parse& parse, TokenId than) {
  return than == 0 ||
         is_any(parse.folded(than - 1), "and|but|since|until|till|by|back|even|just|only");
}

GrammarEvidence evidence_for_then(const CheckContext& context, Place place) {
  const Parse& parse = context.parse(place.sentence);
  const TokenId at = place.token;
  // In "a type small than an int" it is the adjective that is mistyped.
  if (may_be_name(parse, at) || is_any(parse.folded(at + 1), "which|whom") ||
      repeats_comparison(context, place) || (at > 0 && parse.words[at - 1].pos == Pos::kAdj))
    return GrammarEvidence::kAgainst;
  const auto comparative = comparative_before(parse, at);
  // A long sentence may have been split after its comparative.
  const bool continued = is_ascii_lower(parse.text.front()) && place.sentence > 0;
  if (!comparative && !continued) {
    const bool is_certain = excludes_than(parse, at) || parse.folded(at - 1) == "," ||
                            is_one_of(parse.words[at - 1].pos, {Pos::kAux, Pos::kPron});
    return is_certain && !may_be_that(parse, at) ? GrammarEvidence::kCertain
                                                 : GrammarEvidence::kFor;
  }
  // "Than" may stand far from its comparative, but not directly after it and a comma: "it got
  // warmer, than it rained".
  const bool is_cut_off = comparative && *comparative + 2 == at && parse.folded(at - 1) == ",";
  if ((at > 0 && excludes_than(parse, at)) || is_cut_off) return GrammarEvidence::kFor;
  const bool is_answered =
      comparative && parse.folded(at - 1) != "or" && find_any(parse, {*comparative, at}, "than");
  return is_answered || answers_condition(parse, at) ? GrammarEvidence::kNeutral
                                                     : GrammarEvidence::kAgainst;
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  const Parse& parse = context.parse(sentence);
  for (const ThenOrThan& word : in_sentence(context.analysis().thens_and_thans, sentence)) {
    const TokenId at = word.place.token;
    // A word that stands alone, as in an index, or that is quoted, is not checked.
    if (parse.folded(at) != "than" || parse.size() == 1 || is_cited(parse, {at, at + 1})) continue;
    const bool has_rival = may_be_that(parse, at);
    Diagnostic* found = report_swap(
        context, word, evidence_for_then(context, word.place),
        has_rival ? R"(Nothing is compared here, so the word is "then" or "that", not "than".)"
                  : R"(Nothing is compared here, so the word is "then", not "than".)",
        findings);
    if (!found || !has_rival) continue;
    found->fixes.back().safe = false;
    found->fixes.push_back(change_word(context, word.place, "that"));
  }
}

}  // namespace

const Check kThanThen{
    .name = "than-then",
    .what = R"(Finds "than" typed for "then".)",
    .why = R"("Then" tells when and "than" compares. A spelling checker passes both.)",
    .flagged = "Save the file and «than» close the window.",
    .accepted = "It is quicker to save the file than to print it.",
    .run = run,
};

}  // namespace thence::checks
