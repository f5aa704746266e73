#include "base/words.h"
#include "checks/assertion.h"
#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/comparison.h"
#include "checks/registry.h"
#include "checks/swapped_word.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

bool is_bare_verb(const Parse& parse, TokenId id) {
  return id < parse.size() && parse.words[id].penn == Penn::kVb;
}

// Whether "then" introduces the next step of an instruction: "stir until thicker then serve", but
// not "rather stay then go" or "does more then sort".
bool gives_next_step(const Parse& parse, TokenId then, TokenId comparative) {
  // "A better map will help you then find the way."
  if (is_bare_verb(parse, then + 1) && reads_up_to(parse, then, "help*|let|lets you|us|them|me"))
    return !find_any(parse, {0, then}, "rather|sooner|to");
  return is_bare_verb(parse, then + 1) &&
         !find_any(parse, {0, then}, "rather|sooner|better|other|else") &&
         (is_bare_verb(parse, 0) || !is_any(parse.folded(comparative), "more|less")) &&
         parse.folded(comparative + 1) != "to";
}

// Whether the comparative is the subject of the next verb: "ten left, and more then followed", but
// not "sales more then doubled".
bool follows_its_subject(const Parse& parse, TokenId then) {
  return then + 1 < parse.size() && is_any(parse.folded(then - 1), "more|others|fewer") &&
         is_one_of(parse.words[then + 1].penn, {Penn::kVbd, Penn::kVbp, Penn::kMd}) &&
         (then == 1 ||
          is_any(parse.folded(then - 2), ",|;|and|but|many|several|few|two|three|the")) &&
         !is_any(parse.folded(then + 1),
                 "double*|triple*|treble*|quadrupl*|halve*|offset*|made|compensat*|match*|fill*");
}

// Whether there is nothing to compare with: "It seemed better then to wait" names no alternative to
// waiting.
bool compares_nothing(const Parse& parse, TokenId then, TokenId comparative) {
  return comparative + 1 == then && parse.folded(then + 1) == "to" &&
         is_bare_verb(parse, then + 2) &&
         reads_up_to(parse, comparative, "it would|will|might|may? be|is|was|'s|seem* much|far?") &&
         !is_any(parse.folded(comparative), "more|less");
}

bool reads_well(const Parse& parse, TokenId then, TokenId comparative) {
  // "Warmer then colder".
  const bool turns = comparative + 1 == then &&
                     comparative_before(parse, std::min(then + 2, parse.size())) == then + 1 &&
                     parse.folded(then + 1).ends_with("er") &&
                     !is_any(parse.folded(then + 1), "other|earlier|either") &&
                     (then + 2 >= parse.size() ||
                      !is_one_of(parse.words[then + 2].pos, {Pos::kNoun, Pos::kAdj, Pos::kVerb}));
  const bool known_then =
      reads_up_to(parse, then, "knew|known|understood|cared|thought|heard much|far? more|less") &&
      reads_from(parse, then + 1, "about|of the|this|that|these|how|what|it|them|his|her|their");
  // "Than" cannot end a clause.
  const bool ends_clause =
      then + 1 == parse.size() || is_any(parse.folded(then + 1), ".|,|;|?|!|)");
  return turns || known_then || ends_clause || answers_condition(parse, then) ||
         gives_next_step(parse, then, comparative) || follows_its_subject(parse, then) ||
         compares_nothing(parse, then, comparative);
}

// Whether the next clause repeats the construction without its adjective, which marks a comparison:
// "cheaper to mend it now, … then it will be to mend it later".
bool repeats_frame(const Parse& parse, TokenId then, TokenId comparative) {
  return is_any(parse.folded(comparative + 1), "to|for") &&
         reads_from(parse, then + 1, "it would|will|might|'d|'ll? have|has|had? be|been|is|was to");
}

// Whether a standard of comparison follows: a noun phrase that is not the subject of a verb, as in
// "older then the house".
bool has_standard(const Parse& parse, TokenId then) {
  const Pos next = parse.words[then + 1].pos;
  if (next == Pos::kNum) return true;
  for (TokenId id = then + 1; id < parse.size() && parse.words[id].pos != Pos::kPunct; ++id) {
    if (is_one_of(parse.words[id].pos, {Pos::kVerb, Pos::kAux})) return false;
  }
  return is_one_of(next, {Pos::kDet, Pos::kPron, Pos::kNoun, Pos::kPropn, Pos::kAdj, Pos::kSym});
}

GrammarEvidence evidence_for_than(const Parse& parse, TokenId then) {
  const auto comparative = comparative_before(parse, then);
  if (!comparative) return GrammarEvidence::kAgainst;
  const bool is_answered = find_any(parse, {*comparative, then}, "than").has_value();
  if (!is_answered && repeats_frame(parse, then, *comparative)) return GrammarEvidence::kFarFor;
  if (reads_well(parse, then, *comparative)) return GrammarEvidence::kAgainst;
  if (is_answered || parse.words[then - 1].pos == Pos::kPunct) return GrammarEvidence::kNeutral;
  const bool is_certain =
      *comparative + 1 == then && (parse.folded(then - 1) == "rather" || has_standard(parse, then));
  return is_certain ? GrammarEvidence::kCertain : GrammarEvidence::kFor;
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  const Parse& parse = context.parse(sentence);
  for (const ThenOrThan& word : in_sentence(context.analysis().thens_and_thans, sentence)) {
    const TokenId at = word.place.token;
    // "Her then-husband".
    const bool is_prefix = parse.folded(at + 1) == "-" && parse.folded(at - 1) != "-";
    if (parse.folded(at) != "then" || is_prefix || is_cited(parse, {at, at + 1})) continue;
    report_swap(context, word, evidence_for_than(parse, at),
                R"(A comparison takes "than", not "then".)", findings);
  }
}

}  // namespace

const Check kThenThan{
    .name = "then-than",
    .what = R"(Finds "then" typed for "than".)",
    .why = R"("Then" tells when and "than" compares. A spelling checker passes both.)",
    .flagged = "The new bridge is longer «then» the old one.",
    .accepted = "The bridge was longer then, and made of wood.",
    .run = run,
};

}  // namespace thence::checks
