// The ranker's input for a "he", a "she" or "the composer", and for the people whom it may refer
// to. The features are made from these few bytes alone, so their hash is a cache key for the
// answer.
#pragma once

#include <array>
#include <cstdint>

#include "entities/referents.h"
#include "learn/ranker.h"

namespace thence {

struct PronounView {
  std::uint32_t noun = 0;  // Set only for a description.
  std::uint16_t role = 0;  // Wide, so that no padding is hashed.
  std::uint8_t clause_type = 0;
  std::uint8_t is_reflexive = 0;
  std::uint8_t is_quoted = 0;
  std::uint8_t is_speaker = 0;
  std::uint8_t position = 0;   // In its sentence, and whether that opens a paragraph.
  std::uint8_t possessed = 0;  // What it owns: kin, a subject, or something else.
  std::uint8_t follows_and = 0;
  std::uint8_t has_modifiers = 0;
  std::uint8_t has_sex = 0;
  std::uint8_t genre = 0;  // Whether the text is a biography.
};

// Distances and counts are in buckets.
struct CandidateView {
  std::uint8_t sentences = 0;
  std::uint8_t paragraphs = 0;
  std::uint8_t since_subject = 0;
  std::uint8_t since_main_subject = 0;
  std::uint8_t since_pronoun = 0;
  std::uint8_t since_noun = 0;
  std::uint8_t form = 0;  // The fields from here describe its last mention.
  std::uint8_t role = 0;
  std::uint8_t clause_type = 0;
  std::uint8_t determiner = 0;
  std::uint8_t is_conjunct = 0;
  std::uint8_t is_quoted = 0;
  std::uint8_t is_speaker = 0;
  std::uint8_t is_kin = 0;
  std::uint8_t sureness = 0;
  std::uint8_t binding = 0;  // Its position relative to the pronoun's clause.
  std::uint8_t is_named = 0;
  std::uint8_t person = 0;
  std::uint8_t sex_agrees = 0;
  std::uint8_t pronoun_agrees = 0;
  std::uint8_t topicality = 0;
  std::uint8_t mentions = 0;
  std::uint8_t pronouns = 0;
  std::uint8_t rank_by_mentions = 0;
  std::uint8_t salience = 0;
  std::uint8_t rank_by_salience = 0;
  std::uint8_t was_last_called = 0;  // The last use of this pronoun referred to it.
  std::uint8_t is_bracketed = 0;
  std::uint8_t mentions_between = 0;  // Within the sentence.
  std::uint8_t is_clause_later = 0;
  std::uint8_t name_size = 0;
  std::uint8_t is_described = 0;
};

struct PronounQuestion {
  static constexpr std::size_t kMaxCandidates = 6;

  PronounView pronoun;
  std::array<CandidateView, kMaxCandidates> views;
  std::array<EntityId, kMaxCandidates> candidates{};
  std::size_t size = 0;

  // Whether a candidate seems to be of the other sex, or another person has been mentioned since:
  // "Hugh was born in 1902. The village had one schoolmaster. He…"
  bool is_contested(std::size_t candidate) const;
  // Whether the candidate was firmly mentioned just before, and nobody else nearby could be meant.
  bool is_unrivalled(std::size_t candidate) const;
  // Covers all of the ranker's input. Never 0.
  std::uint64_t hash() const;
};

// `excluded` is someone whom the grammar rules out: Robson, for "Robson, his teacher".
PronounQuestion pronoun_question(const Referents&, const SentenceTraits&, MentionIndex,
                                 std::optional<EntityId> excluded);

// The first option is someone new, and the candidates follow.
Choice pronoun_choice(const PronounQuestion&);

struct PronounAnswer {
  std::uint64_t question = 0;  // The question's hash.
  float probability = 0;
  std::uint8_t option = 0;
};

PronounAnswer answer(const PronounQuestion&);

}  // namespace thence
