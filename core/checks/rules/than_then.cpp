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

// The most that the encoder may give "than": where nothing earlier in the sentence could take one,
// and where something could.
constexpr float kDoubtAlone = 0.3F;
constexpr float kDoubtAfterComparative = 0.005F;

// "Taller than Tom and than Ann", and a "Than Tom, I mean" that adds to the sentence before.
bool repeats_comparison(const Draft& draft, Place place) {
  const Parse& parse = draft.parse(place.sentence);
  const TokenId at = place.token;
  const bool clause_follows = std::ranges::any_of(parse.clauses, [&](const Clause& clause) {
    return clause.verb > at &&
           !find_any(parse, {at + 2, std::max(clause.verb, at + 2)}, ",|which|that|who");
  });
  if (at == 0)
    return !clause_follows && place.sentence > 0 &&
           has_any(draft.parse(place.sentence - 1), "than");
  return !clause_follows && is_any(parse.folded(at - 1), "and|or|,|--") &&
         find_any(parse, {0, at}, "than");
}

bool is_mistaken(const Draft& draft, const ThenOrThan& word) {
  const Parse& parse = draft.parse(word.place.sentence);
  const TokenId at = word.place.token;
  // "Than" is also a name.
  const bool capitalised =
      parse.written(at) == "Than" && at > 0 && !is_any(parse.folded(at - 1), "\"|'|(|:|.|)");
  const bool opens_name = parse.written(at) == "Than" && parse.words[at].pos == Pos::kPropn;
  if (word.than_probability > kDoubtAlone || capitalised || is_cited(parse, {at, at + 1}) ||
      opens_name)
    return false;
  if (is_any(parse.folded(at + 1), "which|whom") || repeats_comparison(draft, word.place))
    return false;
  // In "a type small than an int" it is the adjective that is mistyped.
  if (at > 0 && parse.words[at - 1].pos == Pos::kAdj) return false;
  const auto comparative = comparative_before(parse, at);
  // A long sentence may have been split after its comparative.
  const bool continued = is_ascii_lower(parse.text.front()) && word.place.sentence > 0;
  if (!comparative && !continued) return true;
  // "She had other plans for him, than to see him enlist."
  if (parse.folded(at + 1) == "to" && find_any(parse, {0, at}, "other") &&
      parse.folded(at - 1) != "and")
    return false;
  // "A difference in small classes than in large ones" wants another word, but not "then".
  if (comparative && parse.words[at - 1].pos == Pos::kNoun && at + 1 < parse.size() &&
      parse.words[at + 1].pos == Pos::kAdp)
    return false;
  const bool certain = is_any(parse.folded(at - 1), "and|but|since|until|till|by|back|even|just");
  if (!certain && find_any(parse, {0, at}, "hardly|scarcely|sooner|rather|alternative") &&
      !find_any(parse, {0, at}, "than"))
    return false;
  return word.than_probability < kDoubtAfterComparative ||
         (certain && word.than_probability < kDoubtAlone / 3);
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const ThenOrThan& word : in_sentence(draft.analysis().thens_and_thans, sentence)) {
    if (draft.parse(word.place.sentence).folded(word.place.token) != "than" ||
        !is_mistaken(draft, word) || !is_confirmed_swap(draft, word.place))
      continue;
    findings
        .add(draft.range(word.place),
             R"(Nothing is compared here, so the word is "then", not "than".)")
        .fixes.push_back(change_word(draft, word.place, "then"));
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
