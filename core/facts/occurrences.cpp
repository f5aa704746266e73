#include "facts/occurrences.h"

#include <algorithm>

#include "base/hash.h"
#include "base/words.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

bool is_nominal(const Word& word) {
  return is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kPron}) &&
         word.time_tag == TimeTag::kOutside;
}

bool is_relative_pronoun(const Parse& parse, TokenId id) {
  return is_one_of(parse.folded(id), {"who", "whom", "which", "that"});
}

Occurrence of_clause(const Parse& parse, ClauseId id) {
  const Clause& clause = parse.clauses[id];
  const Word& head = parse.words[clause.predicate];
  Occurrence occurrence{.head = clause.predicate,
                        .word = clause.verb,
                        .lemma = look_up_verb(parse.folded(clause.verb)).lemma,
                        .clause = id,
                        .subject = subject_of(parse, id),
                        .object = parse.child(clause.predicate, Relation::kObj),
                        .modality = modality_of(parse, id)};
  // "They were married in May" is a passive, though it may be parsed as a state.
  if (clause.verb != clause.predicate && parse.folded(clause.predicate) == "married" &&
      clause.tense == Tense::kPast && clause.aspect == Aspect::kNone)
    occurrence.lemma = hash_text("marry");
  occurrence.classes = classes_of(parse, occurrence.word, occurrence.lemma);
  if (occurrence.object && parse.words[*occurrence.object].time_tag != TimeTag::kOutside)
    occurrence.object.reset();
  // "Irma, whom he married".
  if (occurrence.object && head.relation == Relation::kAclRelcl &&
      is_relative_pronoun(parse, *occurrence.object))
    occurrence.object = head.head;
  return occurrence;
}

Occurrence of_noun(const Parse& parse, TokenId id) {
  // "The start date" is when something starts.
  const bool labels = is_one_of(parse.folded(id), {"date", "time"}) && id > 0 &&
                      is_one_of(parse.words[id - 1].pos, {Pos::kNoun, Pos::kPropn, Pos::kVerb});
  const Noun noun = look_up_noun(parse.folded(id - labels));
  Occurrence occurrence{
      .head = id, .word = id - labels, .lemma = noun.verb != 0 ? noun.verb : noun.lemma};
  if (parse.folded(id) == "wedding") occurrence.lemma = hash_text("marry");
  occurrence.classes = classes_of(parse, occurrence.word, occurrence.lemma);
  bool definite = false;
  for (TokenId child = 0; child < parse.size(); ++child) {
    const Word& word = parse.words[child];
    if (word.head != id || child == id) continue;
    if (word.relation == Relation::kDet) definite = parse.folded(child).starts_with("th");
    if (!is_nominal(word)) continue;
    if (word.relation == Relation::kNmodPoss) {
      // "Aquinas, whose death".
      const Word& clause = parse.words[parse.words[id].head];
      const bool relative =
          parse.folded(child) == "whose" && clause.relation == Relation::kAclRelcl;
      occurrence.subject = relative ? clause.head : child;
    } else if (word.relation == Relation::kNmod && !occurrence.object &&
               preposition_of(parse, child) == "of") {
      occurrence.object = child;
    }
  }
  // "Her death" is presupposed, even in a clause that is denied or supposed.
  const auto clause = parse.words[id].clause;
  if (clause && !definite && !occurrence.subject) occurrence.modality = modality_of(parse, *clause);
  return occurrence;
}

bool has_subject_as_event(const Occurrence& clause) {
  return std::ranges::any_of(std::initializer_list{VerbClass::kBeginning, VerbClass::kEnding,
                                                   VerbClass::kLasting, VerbClass::kHappening},
                             [&](VerbClass each) { return is_in(each, clause); });
}

}  // namespace

std::optional<TokenId> word_counted_from(const Parse& parse, TokenId connective) {
  std::optional<TokenId> noun;
  for (TokenId id = connective + 1; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    const bool modifies = !noun && id + 1 < parse.size() && parse.words[id + 1].pos == Pos::kNoun;
    if (parse.is_clause_verb(id) && (noun || !modifies)) return id;
    if (is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kPron})) {
      noun = id;
    } else if (!is_one_of(word.pos, {Pos::kDet, Pos::kAdj, Pos::kAux, Pos::kPart, Pos::kVerb})) {
      break;
    }
  }
  return noun && parse.words[*noun].pos != Pos::kPron ? noun : std::nullopt;
}

std::vector<Occurrence> list_occurrences(const Parse& parse, std::span<const TimeExpression> times,
                                         std::span<const TimeRole> roles) {
  std::vector<Occurrence> occurrences;
  std::vector<char> listed(parse.size());
  for (const TimeExpression& time : times) {
    const auto connective =
        time.meaning.form == Meaning::Form::kDuration
            ? find_any(parse, {time.tokens.end, std::min(time.tokens.end + 2, parse.size())},
                       "after|before|since|from")
            : std::nullopt;
    const auto word = connective ? word_counted_from(parse, *connective) : std::nullopt;
    if (word && parse.words[*word].pos == Pos::kNoun &&
        look_up_noun(parse.folded(*word)).field != NounField::kPerson)
      listed[*word] = true;
  }
  for (const TimeRole& role : roles) {
    if (!role.governor) continue;
    listed[*role.governor] = true;
    // "The deadline is 5 March".
    if (const auto subject = parse.child(*role.governor, Relation::kNsubj);
        subject && parse.words[*subject].pos != Pos::kPron && !parse.is_clause_verb(*role.governor))
      listed[*subject] = true;
  }
  for (ClauseId id = 0; id < parse.clauses.size(); ++id) {
    const Occurrence& clause = occurrences.emplace_back(of_clause(parse, id));
    const bool is_time = parse.words[clause.head].time_tag != TimeTag::kOutside;
    if (clause.subject && !roles.empty() && (is_time || has_subject_as_event(clause)))
      listed[*clause.subject] = true;
  }
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    const bool heads_clause = word.clause && parse.clauses[*word.clause].predicate == id;
    if (is_nominal(word) && !heads_clause &&
        (listed[id] || (word.relation != Relation::kCompound && names_event(parse, id))))
      occurrences.push_back(of_noun(parse, id));
  }
  std::ranges::sort(occurrences, {}, &Occurrence::head);
  occurrences.shrink_to_fit();
  return occurrences;
}

std::optional<TokenId> subject_of(const Parse& parse, ClauseId id) {
  for (std::optional<ClauseId> at = id; at; at = parse.clauses[*at].parent) {
    const Clause& clause = parse.clauses[*at];
    const Word& head = parse.words[clause.predicate];
    const bool relative = is_one_of(head.relation, {Relation::kAcl, Relation::kAclRelcl});
    if (clause.subject && !(relative && is_relative_pronoun(parse, *clause.subject)))
      return clause.subject;
    // "Served under Olaf (reigned 1067–1093)" is said of Olaf.
    if (const TokenId verb = clause.verb;
        verb > 1 && parse.folded(verb - 1) == "(" && parse.words[verb - 2].pos == Pos::kPropn) {
      const Word& last = parse.words[verb - 2];
      return last.relation == Relation::kFlat ? last.head : verb - 2;
    }
    const Clause* outer = clause.parent ? &parse.clauses[*clause.parent] : nullptr;
    if (relative) {
      // "Ada was a chemist who died young" is about Ada.
      const bool equated = outer && outer->predicate == head.head && outer->verb < head.head &&
                           outer->subject && !outer->negated &&
                           is_one_of(parse.folded(outer->verb + 1), {"a", "an"});
      // "The term is three years, ending in May".
      const bool measures =
          outer && outer->subject &&
          (head.head == outer->verb || (head.head == outer->predicate &&
                                        parse.words[head.head].time_tag != TimeTag::kOutside)) &&
          outer->verb != outer->predicate;
      return equated || measures ? *outer->subject : head.head;
    }
    if (head.relation == Relation::kXcomp && outer) {
      // In "they made him resign" it is he who resigns.
      if (const auto object = parse.child(outer->predicate, Relation::kObj)) return object;
    } else if (!is_one_of(head.relation,
                          {Relation::kConj, Relation::kAdvcl, Relation::kParataxis})) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<TokenId> theme_of(const Occurrence& occurrence) {
  return occurrence.object ? occurrence.object : occurrence.subject;
}

bool names_event(const Parse& parse, TokenId id) {
  const Word& word = parse.words[id];
  if (!is_one_of(word.pos, {Pos::kNoun, Pos::kPropn}) || word.time_tag != TimeTag::kOutside)
    return false;
  if (word.event != EventClass::kNone) return true;
  const Noun noun = look_up_noun(parse.folded(id));
  if (word.pos == Pos::kPropn && word.relation == Relation::kFlat) return false;
  return is_one_of(noun.field, {NounField::kAct, NounField::kEvent, NounField::kTime}) ||
         (word.pos == Pos::kNoun && noun.field != NounField::kPerson &&
          ((noun.verb != 0 && noun.happens) || noun.lasts));
}

}  // namespace thence
