#include "syntax/tense.h"

#include "base/words.h"

namespace thence {
namespace {

// The auxiliaries and then the verb: "would", "have", "been", "sold".
void list_verb_group(const Parse& parse, const Clause& clause, std::vector<TokenId>& group) {
  group.clear();
  for (TokenId id = 0; id < clause.verb; ++id) {
    const Word& word = parse.words[id];
    if (word.head == clause.predicate &&
        is_one_of(word.relation, {Relation::kAux, Relation::kAuxPass})) {
      group.push_back(id);
    }
  }
  group.push_back(clause.verb);
}

bool is_be(std::string_view word) {
  return is_one_of(word,
                   {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"});
}

void read_aspect(const Parse& parse, const std::vector<TokenId>& group, Clause& clause) {
  bool perfect = false;
  bool progressive = false;
  for (std::size_t n = 0; n + 1 < group.size(); ++n) {
    const std::string_view word = parse.folded(group[n]);
    const Penn next = parse.words[group[n + 1]].penn;
    if (parse.words[group[n]].relation == Relation::kAuxPass) {
      clause.passive = true;
    } else if (is_one_of(word, {"have", "has", "had", "having", "'ve"}) ||
               (is_one_of(word, {"'s", "'d"}) && next == Penn::kVbn)) {
      perfect = true;
    }
    if (is_be(word) && next == Penn::kVbg) progressive = true;
  }
  clause.aspect = perfect ? (progressive ? Aspect::kPerfectProgressive : Aspect::kPerfect)
                          : (progressive ? Aspect::kProgressive : Aspect::kNone);
}

}  // namespace

void read_verb_group(const Parse& parse, Clause& clause) {
  thread_local std::vector<TokenId> group;
  list_verb_group(parse, clause, group);
  const Penn first = parse.words[group.front()].penn;
  const Clause* parent = clause.parent ? &parse.clauses[*clause.parent] : nullptr;
  const bool infinitive = clause.marker && parse.folded(*clause.marker) == "to";
  read_aspect(parse, group, clause);

  clause.finite = true;
  if (first == Penn::kMd) {
    clause.modal = group.front();
    const std::string_view modal = parse.folded(group.front());
    if (is_one_of(modal, {"will", "shall", "'ll", "wo", "sha"})) clause.tense = Tense::kFuture;
  } else if (first == Penn::kVbd) {
    clause.tense = Tense::kPast;
  } else if (first == Penn::kVbz || first == Penn::kVbp) {
    clause.tense = Tense::kPresent;
  } else if (clause.type == ClauseType::kGapped && !infinitive) {
    // "Will be tried and sentenced" shares its auxiliaries.
    clause.finite = parent->finite;
    clause.tense = parent->tense;
    clause.modal = parent->modal;
    if (group.size() == 1) {
      clause.aspect = parent->aspect;
      clause.passive = parent->passive && first == Penn::kVbn;
    }
  } else if (infinitive && parent && parse.folded(parent->verb) == "going" &&
             parent->tense == Tense::kPresent &&
             parse.words[clause.predicate].relation == Relation::kXcomp) {
    clause.finite = false;
    clause.tense = Tense::kFuture;
  } else {
    // Of the forms left, only an imperative is finite.
    clause.finite = first == Penn::kVb && !infinitive && clause.type == ClauseType::kMain;
    if (first == Penn::kVbn && group.size() == 1) clause.passive = true;
  }
}

}  // namespace thence
