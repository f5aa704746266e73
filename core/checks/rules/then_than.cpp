#include "base/words.h"
#include "checks/comparison.h"
#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/registry.h"
#include "checks/second_look.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

constexpr float kSure = 0.98F;

bool is_bare_verb(const Parse& parse, TokenId id) {
  return id < parse.size() && parse.words[id].penn == Penn::kVb;
}

// "If the new one is faster then we keep it": the condition has no other main clause.
bool answers_condition(const Parse& parse, TokenId then) {
  TokenId start = then;
  while (start > 0 && !is_any(parse.folded(start - 1), ",|;|:|--")) --start;
  const auto condition = find_any(parse, {start, then}, "if|when|once|unless");
  if (!condition ||
      (*condition > start && !is_any(parse.folded(*condition - 1), "and|but|so|that|\"|(")))
    return false;
  if (start > 2 && !is_any(parse.folded(start - 1), ";|:") &&
      !is_any(parse.folded(start), "and|but|so"))
    return false;
  TokenId next = then + 1;
  while (next < parse.size() && !is_any(parse.folded(next), ",|then") &&
         !is_one_of(parse.words[next].pos, {Pos::kVerb, Pos::kAux}))
    ++next;
  const bool verb_follows = next < parse.size() && !is_any(parse.folded(next), ",|then") &&
                            parse.words[then + 1].pos != Pos::kNum;
  if (!verb_follows || (next == then + 1 && !is_bare_verb(parse, next))) return false;
  // In "if it is slower then we expected, try again" the main clause is still to come.
  const auto comma = find_any(parse, {next, parse.size()}, ",|then");
  return !comma ||
         is_any(parse.folded(*comma + 1), "and|but|so|or|which|because|since|as|otherwise");
}

// "Stir until thicker then serve", but not "rather stay then go" or "does more then sort".
bool gives_next_step(const Parse& parse, TokenId then, TokenId comparative) {
  // "A better map will help you then find the way."
  if (is_bare_verb(parse, then + 1) && reads_up_to(parse, then, "help*|let|lets you|us|them|me"))
    return !find_any(parse, {0, then}, "rather|sooner|to");
  return is_bare_verb(parse, then + 1) &&
         !find_any(parse, {0, then}, "rather|sooner|better|other|else") &&
         (is_bare_verb(parse, 0) || !is_any(parse.folded(comparative), "more|less")) &&
         parse.folded(comparative + 1) != "to";
}

// "Ten left, and more then followed", but not "sales more then doubled".
bool follows_its_subject(const Parse& parse, TokenId then) {
  return then + 1 < parse.size() && is_any(parse.folded(then - 1), "more|others|fewer") &&
         is_one_of(parse.words[then + 1].penn, {Penn::kVbd, Penn::kVbp, Penn::kMd}) &&
         (then == 1 ||
          is_any(parse.folded(then - 2), ",|;|and|but|many|several|few|two|three|the")) &&
         !is_any(parse.folded(then + 1),
                 "double*|triple*|treble*|quadrupl*|halve*|offset*|made|compensat*|match*|fill*");
}

// "It seemed better then to wait" has nothing for the waiting to be better than.
bool compares_nothing(const Parse& parse, TokenId then, TokenId comparative) {
  return comparative + 1 == then && parse.folded(then + 1) == "to" &&
         is_bare_verb(parse, then + 2) &&
         reads_up_to(parse, comparative, "it would|will|might|may? be|is|was|'s|seem* much|far?") &&
         !is_any(parse.folded(comparative), "more|less");
}

bool reads_well(const Parse& parse, TokenId then) {
  const auto comparative = comparative_before(parse, then);
  // "Warmer then colder".
  const bool turns = comparative == then - 1 &&
                     comparative_before(parse, std::min(then + 2, parse.size())) == then + 1 &&
                     parse.folded(then + 1).ends_with("er") &&
                     !is_any(parse.folded(then + 1), "other|earlier|either") &&
                     (then + 2 >= parse.size() ||
                      !is_one_of(parse.words[then + 2].pos, {Pos::kNoun, Pos::kAdj, Pos::kVerb}));
  const bool known_then =
      reads_up_to(parse, then, "knew|known|understood|cared|thought|heard much|far? more|less") &&
      reads_from(parse, then + 1, "about|of the|this|that|these|how|what|it|them|his|her|their");
  return !comparative || turns || known_then || is_cited(parse, {then, then + 1}) ||
         answers_condition(parse, then) || gives_next_step(parse, then, *comparative) ||
         follows_its_subject(parse, then) || compares_nothing(parse, then, *comparative);
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const ThenOrThan& word : in_sentence(draft.analysis().thens_and_thans, sentence)) {
    const Parse& parse = draft.parse(word.place.sentence);
    if (parse.folded(word.place.token) != "then" || word.than_probability < kSure ||
        reads_well(parse, word.place.token) || !is_confirmed_swap(draft, word.place))
      continue;
    findings.add(draft.range(word.place), R"(A comparison takes "than", not "then".)")
        .fixes.push_back(change_word(draft, word.place, "than"));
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
