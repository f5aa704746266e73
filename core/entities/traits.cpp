#include "entities/traits.h"

#include <array>

#include "base/hash.h"
#include "base/words.h"
#include "entities/births.h"
#include "entities/grammatical_links.h"
#include "facts/occurrences.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

// Uses a table of thresholds, since a logarithm may differ in its last bit between machines.
Odds odds_of(float probability) {
  constexpr std::array kSteps{0.62F, 0.82F, 0.92F, 0.97F, 0.99F, 0.9999F};
  const float likelier = std::max(probability, 1 - probability);
  const auto steps = 2 * (std::ranges::upper_bound(kSteps, likelier) - kSteps.begin());
  return static_cast<Odds>(probability < 0.5F ? -steps : steps);
}

GrammaticalRole role_of(const Parse& parse, TokenId head) {
  switch (parse.words[head].relation) {
    case Relation::kNsubj:
    case Relation::kNsubjPass:
      return GrammaticalRole::kSubject;
    case Relation::kObj:
    case Relation::kIobj:
      return GrammaticalRole::kObject;
    case Relation::kNmodPoss:
      return GrammaticalRole::kPossessor;
    case Relation::kXcomp:
      return GrammaticalRole::kPredicate;
    case Relation::kObl:
    case Relation::kNmod:
      // "As a child" introduces no new person.
      if (preposition_of(parse, head) == "as") return GrammaticalRole::kPredicate;
      return parse.words[head].relation == Relation::kObl ? GrammaticalRole::kOblique
                                                          : GrammaticalRole::kComplement;
    case Relation::kAppos:
      return GrammaticalRole::kApposition;
    case Relation::kCompound:
    case Relation::kAmod:
      return GrammaticalRole::kModifier;
    case Relation::kVocative:
      return GrammaticalRole::kVocative;
    default:
      return parse.child(head, Relation::kCop) ? GrammaticalRole::kPredicate
                                               : GrammaticalRole::kOther;
  }
}

void read_role(const Parse& parse, TokenId head, MentionTraits& traits) {
  const auto is_nominal = [&](TokenId id) {
    return is_one_of(parse.words[id].pos, {Pos::kNoun, Pos::kPropn, Pos::kPron});
  };
  const auto shares_role = [&](const Word& word) {
    return is_one_of(word.relation, {Relation::kConj, Relation::kAppos, Relation::kFlat}) &&
           is_nominal(word.head);
  };
  traits.is_conjunct = parse.child(head, Relation::kConj).has_value();
  while (parse.words[head].head != head && shares_role(parse.words[head])) {
    traits.is_conjunct = traits.is_conjunct || parse.words[head].relation == Relation::kConj;
    head = parse.words[head].head;
  }
  const Word& word = parse.words[head];
  traits.role = role_of(parse, head);
  traits.is_speaker =
      traits.role == GrammaticalRole::kSubject && look_up_verb(parse.folded(word.head)).reporting;
  if (!word.clause) return;
  traits.clause = static_cast<std::uint8_t>(*word.clause);
  traits.clause_type = parse.clauses[*word.clause].type;
}

Determiner determiner_named(std::string_view word) {
  if (is_one_of(word, {"the", "this", "that"})) return Determiner::kDefinite;
  return is_one_of(word, {"a", "an", "one", "another"}) ? Determiner::kIndefinite
                                                        : Determiner::kQuantifier;
}

// Returns its words, with the determiner and the modifiers before it.
TokenRange read_description(const Parse& parse, std::span<const Mention> mentions,
                            const Mention& mention, MentionTraits& traits) {
  const TokenId head = mention.head;
  const std::optional<Kin> kin = kinship(parse.folded(head));
  const Noun noun = look_up_noun(parse.folded(head));
  traits.noun = kin ? hash_text(kin->noun) : noun.lemma;
  traits.field = noun.field;
  traits.is_kin = kin.has_value();
  traits.is_unique_kin = kin && kin->is_unique;
  if (kin && kin->sex != Sex::kUnknown) traits.person = std::max<Odds>(traits.person, 8);

  // In "his son John" the parser may give the possessor to either noun.
  const TokenId governor = parse.words[head].head;
  const bool is_prefix = parse.words[head].relation == Relation::kCompound;
  TokenId start = mention.tokens.start;
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    const bool depends = word.head == head || (is_prefix && word.head == governor && id < head);
    if (id == head || !depends) continue;
    const bool is_of = word.relation == Relation::kNmod && preposition_of(parse, id) == "of";
    if (word.relation == Relation::kNmodPoss || (is_of && kin)) {
      traits.determiner = Determiner::kPossessor;
      traits.possessor = index_of_mention(mentions, id);
      if (!traits.possessor) traits.plural_possessor = hash_text(parse.folded(id));
    } else if (word.relation == Relation::kDet || word.relation == Relation::kNummod) {
      traits.determiner = determiner_named(parse.folded(id));
    } else if (is_of || word.relation == Relation::kAmod || word.relation == Relation::kCompound) {
      if (!is_one_of(parse.folded(id), {"own", "late", "poor", "dear", "same"})) {
        traits.modifiers = hash_text(parse.folded(id), traits.modifiers + 1);
      }
    } else {
      continue;
    }
    start = std::min(start, id);
  }
  // "His widowed mother" is his mother, and "his mother-in-law" is not.
  if (traits.is_unique_kin && !find_any(parse, {start, head}, "adopt*|foster|step|-"))
    traits.modifiers = 0;
  if (kin && parse.folded(head + 1) == "-")
    traits.noun = hash_text(parse.folded(head + 2), traits.noun);
  if (kin && parse.folded(head - 1) == "-")
    traits.noun = hash_text(parse.folded(head - 2), traits.noun);
  return {start, mention.tokens.end};
}

// Plain text has no markup for a heading.
bool is_heading(const PlacedSentence& sentence) {
  constexpr TokenId kLongest = 10;
  const Parse& parse = *sentence.parse;
  if (sentence.block->kind == BlockKind::kHeading) return true;
  return sentence.block->kind == BlockKind::kParagraph &&
         sentence.size == sentence.block->text.size() && parse.size() <= kLongest &&
         std::ranges::none_of(parse.clauses, &Clause::finite) &&
         !is_one_of(parse.folded(parse.size() - 1), {".", ",", ":", ";", "?", "!", "\"", "'"});
}

void read_deaths(const SentenceFacts& facts, SentenceTraits& traits) {
  for (const Fact& fact : facts.facts) {
    if (fact.kind != Fact::Kind::kMilestone || fact.to.kind != Point::Kind::kDeath ||
        fact.modality > Modality::kReported)
      continue;
    if (const auto index = index_of_mention(facts.mentions, fact.to.index))
      traits.mentions[*index].dies = true;
  }
}

void read_weddings(const Parse& parse, std::span<const Mention> mentions, SentenceTraits& traits) {
  for (ClauseId id = 0; id < parse.clauses.size(); ++id) {
    const Clause& clause = parse.clauses[id];
    if (!is_one_of(parse.folded(clause.predicate), {"married", "wed", "wedded"}) || clause.negated)
      continue;
    const auto subject = subject_of(parse, id);
    auto other = parse.child(clause.predicate, Relation::kObj);
    if (other && parse.folded(*other) == "whom") other = parse.words[clause.predicate].head;
    if (!other && parse.folded(clause.predicate + 1) == "to") other = clause.predicate + 2;
    if (subject && !other && parse.folded(*subject) == "they") traits.weds_couple = true;
    const auto first = subject ? index_of_mention(mentions, *subject) : std::nullopt;
    if (first && other) traits.mentions[*first].spouse = index_of_mention(mentions, *other);
  }
}

}  // namespace

SentenceTraits read_traits(const PlacedSentence& sentence, const SentenceFacts& facts,
                           PhrasePool& phrases) {
  const Parse& parse = *sentence.parse;
  const std::span<const Mention> mentions = facts.mentions;
  SentenceTraits result{.opens_paragraph = sentence.offset == 0,
                        .is_heading = is_heading(sentence)};
  const bool has_quotation = sentence.opens_in_quotation || sentence.block->quoted ||
                             parse.folded_text.find('"') != std::string::npos;
  result.mentions.reserve(mentions.size());
  TokenId next = 0;
  int brackets = 0;
  for (const Mention& mention : mentions) {
    for (; next < mention.tokens.start; ++next) {
      if (parse.folded(next) == "(") ++brackets;
      if (parse.folded(next) == ")") --brackets;
    }
    MentionTraits& traits = result.mentions.emplace_back();
    const TokenRange tokens = mention.tokens;
    traits.form = mention.form;
    traits.is_bracketed = brackets > 0;
    traits.person = odds_of(mention.person);
    traits.female = odds_of(mention.female);
    traits.is_quoted = has_quotation && sentence.is_quoted(mention.head);
    read_role(parse, mention.head, traits);
    const TokenRange words = mention.form == Mention::Form::kDescription
                                 ? read_description(parse, mentions, mention, traits)
                                 : tokens;
    traits.phrase = phrases.add(slice(parse.text, parse.span(words)),
                                traits.is_name() ? name_key(parse, tokens) : NameKey());
    if (mention.form == Mention::Form::kPronoun) {
      traits.pronoun = singular_pronoun(parse.folded(mention.head));
      traits.is_reflexive = parse.folded(mention.head).ends_with("self");
      traits.follows_and = parse.folded(mention.head - 1) == "and";
      if (traits.role == GrammaticalRole::kPossessor) {
        traits.possessed = index_of_mention(mentions, parse.words[mention.head].head);
      }
    } else if (mention.form == Mention::Form::kName) {
      const bool has_article = parse.folded(tokens.start - 1) == "the";
      if (has_article) traits.determiner = Determiner::kDefinite;
      // "An earlier Dorothea" is a different person.
      const TokenId led =
          tokens.start - (tokens.start > 0 && parse.words[tokens.start - 1].pos == Pos::kAdj);
      if (tokens.size() == 1 && parse.words[tokens.start].relation != Relation::kCompound &&
          is_any(parse.folded(led - 1), "a|an|another") &&
          (led < tokens.start || look_up_person_word(parse.folded(tokens.start)).is_given_name()))
        traits.determiner = Determiner::kIndefinite;
      if (const auto kin =
              tokens.size() == 1 ? kinship(parse.folded(tokens.start)) : std::nullopt) {
        traits.noun = hash_text(kin->noun);
        traits.is_unique_kin = kin->is_unique;
      }
      traits.is_heading = result.is_heading && tokens.start == (has_article ? 1 : 0) &&
                          is_one_of(parse.folded(tokens.end), {"", "(", ",", ":"});
    }
    traits.birth = find_stated_birth(parse, mention);
  }
  read_deaths(facts, result);
  link_mentions(parse, mentions, result.mentions);
  read_weddings(parse, mentions, result);
  result.greets = sentence.size == sentence.block->text.size() && parse.clauses.empty() &&
                  (reads_from(parse, 0, "my? dear|dearest") ||
                   (mentions.size() == 1 && mentions[0].form == Mention::Form::kName &&
                    mentions[0].tokens.start == 0 &&
                    reads_as(parse, {mentions[0].tokens.end, parse.size()}, ",|:")));
  result.names_two_parties = result.is_heading && !mentions.empty() &&
                             mentions[0].tokens.start == 0 &&
                             parse.folded(mentions[0].tokens.end) == "to";
  return result;
}

}  // namespace thence
