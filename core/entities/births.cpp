#include "entities/births.h"

#include <charconv>

#include "base/words.h"

namespace thence {
namespace {

// A shorter span in brackets is more likely a reign or a term of office.
constexpr int kShortestLife = 20;

std::int16_t year_at(const Parse& parse, TokenId id) {
  const std::string_view word = parse.folded(id);
  std::int16_t year = 0;
  if ((word.size() == 3 || word.size() == 4) && std::ranges::all_of(word, is_ascii_digit)) {
    std::from_chars(word.data(), word.data() + word.size(), year);
  }
  return year;
}

StatedBirth in_brackets(const Parse& parse, TokenId open) {
  StatedBirth birth;
  bool says_born = false;
  for (TokenId id = open + 1; id < parse.size() && parse.folded(id) != ")"; ++id) {
    says_born = says_born || is_one_of(parse.folded(id), {"born", "b."});
    if (const std::int16_t year = year_at(parse, id); year != 0) {
      (birth.year == 0 ? birth.year : birth.death_year) = year;
    }
  }
  // Years BC count down.
  const bool spans_life =
      birth.death_year != 0 && std::abs(birth.death_year - birth.year) >= kShortestLife;
  if (!says_born && !spans_life) return {};
  birth.kind = StatedBirth::Kind::kBrackets;
  return birth;
}

bool is_said_of(const Parse& parse, TokenId born, TokenId head) {
  const Word& verb = parse.words[born];
  const Word& word = parse.words[head];
  const bool is_subject = is_one_of(word.relation, {Relation::kNsubj, Relation::kNsubjPass});
  if (is_one_of(verb.relation, {Relation::kAcl, Relation::kAclRelcl})) return verb.head == head;
  if (is_subject && word.head == born) return true;
  return is_subject && word.head == verb.head && !parse.child(born, Relation::kNsubjPass);
}

}  // namespace

StatedBirth find_stated_birth(const Parse& parse, const Mention& mention) {
  if (mention.form == Mention::Form::kName) {
    // In an article's first sentence, titles and other spellings may stand between the name and its
    // dates.
    const bool leads = mention.tokens.start == 0 && !parse.clauses.empty();
    const std::optional<TokenId> copula =
        leads ? parse.child(parse.words[mention.head].head, Relation::kCop) : std::nullopt;
    const TokenId end = std::max(mention.tokens.end + 1, copula.value_or(0));
    for (TokenId id = mention.tokens.end; id < end; ++id) {
      if (is_one_of(parse.folded(id), {"and", "who", "son", "daughter"})) break;
      if (parse.folded(id) != "(") continue;
      const StatedBirth birth = in_brackets(parse, id);
      if (birth.kind != StatedBirth::Kind::kNone) return birth;
    }
  }
  for (const Clause& clause : parse.clauses) {
    if (parse.folded(clause.verb) != "born" || !is_said_of(parse, clause.verb, mention.head)) {
      continue;
    }
    StatedBirth birth{.kind = StatedBirth::Kind::kClause};
    for (TokenId id = clause.verb; id < clause.extent.end && birth.year == 0; ++id) {
      birth.year = year_at(parse, id);
    }
    return birth;
  }
  return {};
}

}  // namespace thence
