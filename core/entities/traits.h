// The traits of a sentence and its mentions, which are all that coreference reads. They hold no
// token numbers and no exact probabilities, so most edits leave them unchanged, and then nothing is
// resolved again.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "entities/phrase_pool.h"
#include "facts/fact.h"
#include "facts/person_words.h"
#include "syntax/nouns.h"
#include "syntax/placed_sentence.h"

namespace thence {

// A mention's number in its sentence.
using MentionIndex = std::uint8_t;

// Log odds in steps of a half. Plus or minus kCertain counts as certain.
using Odds = std::int8_t;
inline constexpr Odds kCertain = 12;

enum class GrammaticalRole : std::uint8_t {
  kSubject,
  kObject,
  kPossessor,
  kOblique,
  kComplement,  // Of a noun: "the death of Smith".
  kPredicate,
  kApposition,
  kModifier,
  kVocative,
  kOther,
};

enum class Determiner : std::uint8_t { kNone, kDefinite, kIndefinite, kPossessor, kQuantifier };

// A birth that is stated along with a name or a description.
struct StatedBirth {
  enum class Kind : std::uint8_t { kNone, kClause, kBrackets };

  Kind kind = Kind::kNone;
  std::int16_t year = 0;  // 0 where it is not given.
  std::int16_t death_year = 0;

  friend bool operator==(const StatedBirth&, const StatedBirth&) = default;
};

struct MentionTraits {
  Mention::Form form = Mention::Form::kName;
  Pronoun pronoun = Pronoun::kNone;
  Odds person = 0;
  Odds female = 0;

  // A name in apposition has the role of its description, and a conjunct that of the first.
  GrammaticalRole role = GrammaticalRole::kOther;
  ClauseType clause_type = ClauseType::kMain;
  std::uint8_t clause = 0;
  bool is_reflexive = false;
  bool is_conjunct = false;
  bool is_quoted = false;
  bool is_bracketed = false;
  bool is_speaker = false;  // The subject of a reporting verb.
  bool is_heading = false;  // The mention is the whole of a heading.
  Determiner determiner = Determiner::kNone;
  bool dies = false;  // The sentence tells its death.
  StatedBirth birth;

  // The mention that the grammar equates it with: by apposition, a copula or "known as".
  std::optional<MentionIndex> same_as;
  std::optional<MentionIndex> description;  // For a name: "his son" in "his son John".
  bool is_named_kin = false;                // That description is one of kinship.
  std::optional<MentionIndex> possessor;
  std::optional<MentionIndex> spouse;  // For the subject of "married".

  // These are set for a description, and for a word of kinship that is used as a name: "Dad".
  NounField field = NounField::kUnknown;
  bool is_kin = false;
  bool is_unique_kin = false;
  std::uint32_t noun = 0;
  std::uint32_t modifiers = 0;         // 0 where it has none.
  std::uint32_t plural_possessor = 0;  // "our", "their"

  // These are set for a pronoun.
  std::optional<MentionIndex> possessed;
  bool follows_and = false;

  const MentionPhrase* phrase = nullptr;

  const NameKey& name() const { return phrase->name; }
  bool is_name() const { return form == Mention::Form::kName; }
  bool is_main_subject() const {
    return role == GrammaticalRole::kSubject && clause_type == ClauseType::kMain;
  }

  friend bool operator==(const MentionTraits&, const MentionTraits&) = default;
};

struct SentenceTraits {
  bool opens_paragraph = false;
  bool is_heading = false;
  bool greets = false;             // "Dear Ann,"
  bool names_two_parties = false;  // "Ann to her brother", over a letter.
  bool weds_couple = false;        // "They were married."
  std::vector<MentionTraits> mentions;

  friend bool operator==(const SentenceTraits&, const SentenceTraits&) = default;
};

// The caller must release the phrase of each mention.
SentenceTraits read_traits(const PlacedSentence&, const SentenceFacts&, PhrasePool&);

}  // namespace thence
