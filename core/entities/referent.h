// What the text has said so far of one person or thing. Counts and distances stop growing where the
// rules and the ranker stop telling them apart, so the effect of an edit dies out after a few
// mentions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "entities/bookmarks.h"
#include "entities/traits.h"

namespace thence {

struct KnownName {
  const NameKey* key = nullptr;
  float probability = 1;  // That of the link by which the entity got this name.

  friend bool operator==(const KnownName&, const KnownName&) = default;
};

// The traits of an entity's last mention that later mentions look at.
struct LastMention {
  Bookmark sentence = 0;
  float probability = 1;  // Of its link.
  MentionIndex index = 0;
  Mention::Form form = Mention::Form::kName;
  GrammaticalRole role = GrammaticalRole::kOther;
  ClauseType clause_type = ClauseType::kMain;
  std::uint8_t clause = 0;
  Determiner determiner = Determiner::kNone;
  std::uint8_t name_size = 0;
  bool is_conjunct : 1 = false;
  bool is_quoted : 1 = false;
  bool is_speaker : 1 = false;
  bool is_bracketed : 1 = false;
  bool is_kin : 1 = false;
  bool is_named_kin : 1 = false;
  bool is_described : 1 = false;
  bool is_subject_of_birth : 1 = false;

  friend bool operator==(const LastMention&, const LastMention&) = default;
};

// How many sentences before an entity's last mention something last happened to it.
using SentenceGap = std::uint8_t;

struct Referent {
  static constexpr SentenceGap kLongAgo = 17;  // Or never.
  static constexpr std::uint8_t kManyMentions = 17;
  static constexpr std::uint8_t kManyPronouns = 5;

  // The mention that gives the entity its display name.
  const MentionPhrase* fullest = nullptr;
  bool fullest_is_pronoun = false;
  bool fullest_is_definite = false;
  Odds person = 0;
  Odds female = 0;
  std::uint32_t title = 0;
  std::uint32_t numeral = 0;
  std::uint32_t place = 0;
  std::array<KnownName, 3> names;              // Its full name and aliases, as far as it has them.
  std::array<std::uint32_t, 2> short_forms{};  // The latest spellings that were linked to it.
  StatedBirth birth;
  // How many clauses have told its birth, and how many its death. They stop at 2.
  std::uint8_t births_told = 0;
  std::uint8_t deaths_told = 0;
  // Its own heading, or the start of the text, came before its life was told. So that telling may
  // be a lead, which the body repeats.
  bool may_have_lead : 1 = false;
  bool is_only_heading : 1 = false;
  bool is_narrator : 1 = false;

  LastMention last;
  std::uint32_t salience = 0;  // At its last mention.
  SentenceGap as_subject = kLongAgo;
  SentenceGap as_main_subject = kLongAgo;
  SentenceGap as_pronoun = kLongAgo;
  SentenceGap as_noun = 0;          // By a mention that identifies it.
  std::uint8_t subject_clause = 0;  // If it is a subject in the sentence of its last mention.
  bool has_been_subject = false;
  Pronoun pronoun = Pronoun::kNone;  // The last pronoun that referred to it.
  std::uint8_t mentions = 0;
  std::uint8_t pronouns = 0;

  bool is_named() const { return names[0].key != nullptr; }
  int lives_told() const { return std::min(births_told, deaths_told); }
  // Whether the mention is its name or, if it has none, a description.
  bool is_identified_by(const MentionTraits& mention) const {
    return mention.is_name() || (mention.form == Mention::Form::kDescription && !is_named());
  }

  friend bool operator==(const Referent&, const Referent&) = default;
};

}  // namespace thence
