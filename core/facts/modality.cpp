#include "facts/modality.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/words.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

constexpr auto kWrongStems = std::to_array<std::string_view>(
    {"bogus",      "contradict",  "discrepanc", "erroneous", "falsely",    "fictional",
     "fictitious", "forged",      "forgery",    "imaginary", "impossible", "inconsisten",
     "incorrect",  "invalid",     "malformed",  "misdated",  "misprint",   "mistake",
     "mistyp",     "nonexistent", "nonsens",    "typo",      "wrong"});

// A hash of a word's first four letters.
constexpr std::uint8_t beginning_of(std::string_view word) {
  return static_cast<std::uint8_t>(hash_text(word.substr(0, 4)) >> 8);
}

// This is called for every word of a text, so it first rules out those that begin like no stem.
bool means_wrong(std::string_view word) {
  static constexpr auto kBeginnings = [] {
    std::array<bool, 256> beginnings{};
    for (const std::string_view stem : kWrongStems) beginnings[beginning_of(stem)] = true;
    return beginnings;
  }();
  return word.size() >= 4 && kBeginnings[beginning_of(word)] &&
         std::ranges::any_of(kWrongStems, [word](std::string_view stem) {
           return word.starts_with(stem) && word.size() <= stem.size() + 4;
         });
}

constexpr std::string_view kHearsay =
    "probably|possibly|perhaps|maybe|allegedly|reportedly|supposedly|reputedly|apparently|"
    "presumably|traditionally|likely";

bool is_hearsay(const Parse& parse, const Clause& clause) {
  for (TokenId id = clause.extent.start; id < clause.extent.end; ++id) {
    const Word& word = parse.words[id];
    if (word.head == clause.predicate && word.relation == Relation::kAdvmod &&
        is_any(parse.folded(id), kHearsay))
      return true;
    if (parse.folded(id) == "according" && parse.words[word.head].head == clause.predicate)
      return true;
  }
  return false;
}

// "It did not open until 1990" says that it did.
bool is_denied(const Parse& parse, const Clause& clause) {
  return clause.negated && !find_any(parse, {clause.verb, clause.extent.end}, "until|till");
}

Modality own_modality(const Parse& parse, const Clause& clause) {
  const std::string_view marker = clause.marker ? parse.folded(*clause.marker) : "";
  if (is_denied(parse, clause) || marker == "without") return Modality::kDenied;
  if (is_one_of(marker, {"if", "unless", "whether", "lest"})) return Modality::kSupposed;
  // "Had he died earlier, …".
  if (clause.subject && parse.folded(clause.extent.start) == "had" &&
      clause.extent.start < *clause.subject)
    return Modality::kSupposed;
  if (clause.tense == Tense::kFuture) return Modality::kPlanned;
  if (clause.modal) {
    // A narrator who looks ahead says that someone "would later" do a thing.
    const bool foretells = parse.folded(*clause.modal) == "would" &&
                           clause.aspect == Aspect::kNone && !has_any(parse, "if");
    return foretells ? Modality::kReported : Modality::kSupposed;
  }
  const Relation relation = parse.words[clause.predicate].relation;
  if (marker == "to") {
    if (relation != Relation::kXcomp || !clause.parent) return Modality::kPlanned;
    const TokenId verb = parse.clauses[*clause.parent].verb;
    const Verb governor = look_up_verb(parse.folded(verb));
    if (is_in(VerbClass::kImplicative, {.classes = classes_of(parse, verb, governor.lemma)}))
      return Modality::kAsserted;
    // "Is said to have died".
    return clause.aspect == Aspect::kPerfect ? Modality::kReported : Modality::kPlanned;
  }
  return relation == Relation::kCcomp || is_hearsay(parse, clause) ? Modality::kReported
                                                                   : Modality::kAsserted;
}

// The word that "wrong" applies to: the noun or verb that it modifies, or else the word itself.
std::optional<TokenId> word_called_wrong(const Parse& parse, TokenId id) {
  const Word& word = parse.words[id];
  if (word.relation == Relation::kAdvmod) return word.head;
  if (!is_one_of(word.relation, {Relation::kAmod, Relation::kCompound})) {
    // "By mistake", "contains a typo".
    return is_one_of(word.relation, {Relation::kObl, Relation::kObj, Relation::kXcomp,
                                     Relation::kNsubj, Relation::kNsubjPass, Relation::kAppos})
               ? word.head
               : id;
  }
  const NounField field = look_up_noun(parse.folded(word.head)).field;
  const bool names_a_time = parse.words[word.head].time_tag != TimeTag::kOutside;
  if (field != NounField::kTime && field != NounField::kCommunication && !names_a_time &&
      parse.folded(id) == "wrong")
    return std::nullopt;
  return parse.words[word.head].head;
}

}  // namespace

Modality modality_of(const Parse& parse, ClauseId id) {
  Modality modality = Modality::kAsserted;
  bool presupposed = false;
  for (std::optional<ClauseId> at = id; at; at = parse.clauses[*at].parent) {
    const Clause& clause = parse.clauses[*at];
    const Modality own = own_modality(parse, clause);
    if (!presupposed || own == Modality::kReported) modality = std::max(modality, own);
    // A relative clause, a clause of time and a conjoined clause stay true even if their parent is
    // denied or supposed.
    const Relation relation = parse.words[clause.predicate].relation;
    presupposed = presupposed || clause.type == ClauseType::kRelative ||
                  relation == Relation::kParataxis ||
                  (relation == Relation::kConj && clause.finite &&
                   parse.words[clause.verb].penn != Penn::kVb) ||
                  (relation == Relation::kAdvcl && clause.tense == Tense::kPast);
  }
  return parse.folded(parse.size() - 1) == "?" ? std::max(modality, Modality::kSupposed) : modality;
}

bool speaks_of_a_mistake(const Parse& parse) {
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (means_wrong(parse.folded(id)) || parse.folded(id) == "sic") return true;
  }
  return false;
}

bool is_called_wrong(const Parse& parse, TokenRange tokens) {
  if (find_any(parse, {tokens.end, tokens.end + 4}, "sic")) return true;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (!means_wrong(parse.folded(id))) continue;
    const auto faulted = word_called_wrong(parse, id);
    if (!faulted) continue;
    // "It gives 31 April, which is impossible", "…, but that is a typo".
    const Word& head = parse.words[*faulted];
    const bool comments =
        *faulted >= tokens.end && is_one_of(head.relation, {Relation::kAclRelcl, Relation::kAdvcl,
                                                            Relation::kConj, Relation::kParataxis});
    if (comments || parse.dominates(*faulted, tokens.start)) return true;
  }
  return false;
}

bool retracts(const Parse& parse) {
  return reads_from(parse, 0, "but|however? ,? this|that|it|the|one|both") &&
         is_called_wrong(parse, {0, 1});
}

bool is_main_line(const Parse& parse, ClauseId id) {
  while (parse.clauses[id].parent &&
         parse.words[parse.clauses[id].predicate].relation == Relation::kConj) {
    id = *parse.clauses[id].parent;
  }
  return parse.clauses[id].type == ClauseType::kMain;
}

}  // namespace thence
