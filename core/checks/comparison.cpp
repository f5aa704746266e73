#include "checks/comparison.h"

#include "base/words.h"
#include "checks/assertion.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

bool is_verb(const Parse& parse, TokenId id) {
  return is_one_of(parse.words[id].pos, {Pos::kVerb, Pos::kAux});
}

// Whether the token opens a conditional clause that comes before its main clause.
bool opens_condition(const Parse& parse, TokenId id) {
  const bool opens =
      id == 0 || is_any(parse.folded(id - 1), "and|but|so|that|because|,|;|:|--|\"|(");
  return opens && (is_any(parse.folded(id), "if|when|whenever|once|unless|since|provided") ||
                   reads_from(parse, id, "so|as long as"));
}

// Whether a main clause starts at `start`, as opposed to words that extend the clause before.
bool opens_main_clause(const Parse& parse, TokenId start, TokenId end) {
  if (is_any(parse.folded(start), "and|but|so|or|which|because|since|as|otherwise")) return false;
  for (TokenId id = start; id < end && parse.folded(id) != ","; ++id) {
    if (is_verb(parse, id) && parse.words[id].penn != Penn::kVbg) return true;
  }
  return false;
}

}  // namespace

std::optional<TokenId> comparative_before(const Parse& parse, TokenId word) {
  for (TokenId id = word; id-- > 0;) {
    const std::string_view text = parse.folded(id);
    const bool graded =
        is_one_of(parse.words[id].penn, {Penn::kJjr, Penn::kRbr}) ||
        (text.ends_with("er") && is_one_of(parse.words[id].pos, {Pos::kAdj, Pos::kAdv}) &&
         !is_any(text, "ever|never|however|together|former|latter|proper"));
    // "Zero or more" takes no "than".
    const bool is_bound =
        id > 1 && parse.folded(id - 1) == "or" && parse.words[id - 2].pos == Pos::kNum;
    if (is_bound || is_cited(parse, {id, id + 1})) continue;
    if (graded || is_any(text,
                         "more|less|fewer|worse|better|rather|other|others|otherwise|else*|"
                         "differen*|hardly|scarcely|barely|alternative|choice|prefer*|twice")) {
      return id;
    }
  }
  return std::nullopt;
}

bool answers_condition(const Parse& parse, TokenId word) {
  TokenId start = word;
  while (!opens_condition(parse, start)) {
    if (start == 0) return false;
    --start;
    if (is_any(parse.folded(start), ";|:|then")) return false;
    if (parse.folded(start) == "," && opens_main_clause(parse, start + 1, word)) return false;
  }
  // In "Call me, if it takes longer then you think" the main clause has already been given.
  if (start > 2 && is_any(parse.folded(start - 1), ",|--") && opens_main_clause(parse, 0, start))
    return false;
  TokenId verb = word + 1;
  while (verb < parse.size() && !is_any(parse.folded(verb), ",|then") && !is_verb(parse, verb))
    ++verb;
  if (verb == parse.size() || !is_verb(parse, verb) || parse.words[word + 1].pos == Pos::kNum ||
      (verb == word + 1 && parse.words[verb].penn != Penn::kVb))
    return false;
  // In "if it is slower then we expected, try again" the main clause is still to come.
  const auto next = find_any(parse, {verb, parse.size()}, ",|then");
  return !next || !opens_main_clause(parse, *next + 1, parse.size());
}

}  // namespace thence::checks
