// Resolves a document's mentions in one pass, in reading order, by linking each to an entity.
#pragma once

#include <bitset>
#include <functional>

#include "entities/pronoun_choice.h"

namespace thence {

// A sentence as the resolver keeps it between edits. Each list has an item for each mention.
struct ResolvedSentence {
  SentenceTraits traits;
  std::vector<TokenId> heads;
  std::vector<std::optional<Join>> joins;
  std::vector<PronounAnswer> answers;  // The ranker's answers, cached for the next pass.
};

class Resolver {
 public:
  // For training. It is called with each question before the ranker answers.
  using Observer = std::function<void(MentionPlace, const PronounQuestion&, const Referents&)>;

  Resolver() = default;
  explicit Resolver(Observer observer) : observer_(std::move(observer)) {}

  // Fills in the joins of the next sentence, whose traits must outlive this.
  void resolve(SentenceId, ResolvedSentence&);
  const Referents& referents() const { return referents_; }
  // Restores the state that was saved before some sentence.
  void restore(const Referents& referents) { referents_ = referents; }

 private:
  // Resolves a mention, after any others that it depends on.
  std::optional<Join> join(MentionIndex);
  std::optional<Join> possessor_of(const MentionTraits&);
  std::optional<Join> born_subject(MentionIndex description) const;
  std::optional<EntityMatch> find_name(const MentionTraits&);
  std::optional<EntityMatch> guess_at_description(MentionIndex);
  std::optional<EntityMatch> find_he_or_she(MentionIndex);
  std::optional<EntityMatch> ask_ranker(MentionIndex, std::optional<EntityId> excluded);

  Referents referents_;
  Observer observer_;
  ResolvedSentence* sentence_ = nullptr;
  std::bitset<kMaxSentenceTokens> visited_;
};

}  // namespace thence
