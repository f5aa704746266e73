#include "syntax/clauses.h"

#include <algorithm>

#include "base/words.h"
#include "syntax/tense.h"

namespace thence {
namespace {

// The verb of the clause that this word heads, if it heads one.
std::optional<TokenId> verb_of(const Parse& parse, TokenId id, std::optional<TokenId> copula) {
  const Word& word = parse.words[id];
  // A copula is the verb of another word's clause, so it cannot head one as well.
  if (word.relation == Relation::kCop) return std::nullopt;
  if (copula) return copula;
  if (word.pos != Pos::kVerb && word.pos != Pos::kAux) return std::nullopt;
  // "According to", "the proposed merger" and the "has" of "has gone" are not clauses.
  if (is_one_of(word.relation, {Relation::kAux, Relation::kAuxPass, Relation::kAmod,
                                Relation::kCase, Relation::kCompound, Relation::kFixed,
                                Relation::kMark, Relation::kFlat, Relation::kPunct})) {
    return std::nullopt;
  }
  return id;
}

void add_dependent(const Parse& parse, TokenId id, Clause& clause) {
  const Word& word = parse.words[id];
  const std::string_view text = parse.folded(id);
  switch (word.relation) {
    case Relation::kNsubj:
    case Relation::kNsubjPass:
    case Relation::kCsubj:
      clause.subject = id;
      break;
    case Relation::kExpl:
      if (!clause.subject) clause.subject = id;
      break;
    case Relation::kMark:
      if (!clause.marker) clause.marker = id;
      break;
    case Relation::kAdvmod:
      if (is_one_of(text, {"not", "n't", "never"})) clause.negated = true;
      // The treebanks take "when" for an adverb of its clause.
      if (word.penn == Penn::kWrb && !clause.marker && id < clause.predicate) clause.marker = id;
      break;
    default:
      break;
  }
}

ClauseType type_of(const Parse& parse, const Clause& clause) {
  const Word& word = parse.words[clause.predicate];
  if (!clause.parent && word.relation != Relation::kAclRelcl && word.relation != Relation::kAcl) {
    return word.relation == Relation::kAdvcl ? ClauseType::kAdverbial : ClauseType::kMain;
  }
  switch (word.relation) {
    case Relation::kParataxis:
      return ClauseType::kMain;
    case Relation::kConj:
      return clause.subject ? parse.clauses[*clause.parent].type : ClauseType::kGapped;
    case Relation::kAclRelcl:
      return ClauseType::kRelative;
    case Relation::kAcl:
      // "A plan to sell" is a complement, and "a statement issued on Monday" a relative clause.
      return clause.marker ? ClauseType::kComplement : ClauseType::kRelative;
    case Relation::kAdvcl:
      return ClauseType::kAdverbial;
    default:
      return ClauseType::kComplement;
  }
}

void widen(TokenRange& extent, TokenId id) { extent = extent.joined({id, id + 1}); }

// Sets each clause's extent: its own words and the clauses that it embeds, without outer
// punctuation.
void set_extents(Parse& parse) {
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    if (word.pos == Pos::kPunct) continue;
    for (auto at = word.clause; at; at = parse.clauses[*at].parent) {
      Clause& clause = parse.clauses[*at];
      widen(clause.extent, id);
      const Word& head = parse.words[clause.predicate];
      const bool beside = is_one_of(head.relation, {Relation::kConj, Relation::kParataxis});
      // A conjoined clause is outside the clause that it is joined to, but inside the one that
      // embeds them both.
      if (beside && clause.parent) at = clause.parent;
    }
  }
}

}  // namespace

void find_clauses(Parse& parse) {
  std::vector<std::optional<TokenId>> copulas(parse.size());
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    // In "the plan is to sell", the verb keeps its own clause.
    if (word.relation == Relation::kCop && parse.words[word.head].pos != Pos::kVerb) {
      copulas[word.head] = id;
    }
  }
  // A scratch list, so that the copy in `parse` has no spare capacity.
  thread_local std::vector<Clause> found;
  found.clear();
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (const auto verb = verb_of(parse, id, copulas[id])) {
      found.push_back({.verb = *verb, .predicate = id, .extent = {*verb, *verb + 1}});
    }
  }
  parse.clauses = found;
  std::ranges::sort(parse.clauses, {}, &Clause::verb);

  std::vector<std::optional<ClauseId>> headed(parse.size());
  for (ClauseId id = 0; id < parse.clauses.size(); ++id) headed[parse.clauses[id].predicate] = id;
  for (TokenId id = 0; id < parse.size(); ++id) {
    TokenId at = id;
    while (!headed[at] && parse.words[at].head != at) at = parse.words[at].head;
    parse.words[id].clause = headed[at];
    const TokenId head = parse.words[id].head;
    if (head != id && headed[head]) add_dependent(parse, id, parse.clauses[*headed[head]]);
  }
  for (Clause& clause : parse.clauses) {
    const TokenId head = parse.words[clause.predicate].head;
    if (head != clause.predicate) clause.parent = parse.words[head].clause;
  }
  for (const ClauseId id : clauses_from_the_top(parse)) {
    Clause& clause = parse.clauses[id];
    clause.type = type_of(parse, clause);
    read_verb_group(parse, clause);
  }
  set_extents(parse);
}

std::vector<ClauseId> clauses_from_the_top(const Parse& parse) {
  std::vector<ClauseId> order;
  order.reserve(parse.clauses.size());
  std::vector<char> listed(parse.clauses.size(), false);
  for (ClauseId id = 0; id < parse.clauses.size(); ++id) {
    const auto first = static_cast<std::ptrdiff_t>(order.size());
    for (std::optional<ClauseId> at = id; at && !listed[*at]; at = parse.clauses[*at].parent) {
      listed[*at] = true;
      order.push_back(*at);
    }
    std::reverse(order.begin() + first, order.end());
  }
  return order;
}

}  // namespace thence
