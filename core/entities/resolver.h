// One pass over a document's mentions in reading order, which joins each to an entity.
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
  std::vector<PronounAnswer> answers;  // The ranker's last, for the next pass to reuse.
};

class Resolver {
 public:
  // For training. It is shown each question before the answer is known.
  using Observer = std::function<void(MentionPlace, const PronounQuestion&, const Referents&)>;

  Resolver() = default;
  explicit Resolver(Observer observer) : observer_(std::move(observer)) {}

  // Fills in the joins of the next sentence, whose traits must outlive this.
  void resolve(SentenceId, ResolvedSentence&);
  const Referents& referents() const { return referents_; }
  // Goes back to what was known before some sentence.
  void restore(const Referents& referents) { referents_ = referents; }

 private:
  // Those that a mention depends on are resolved first.
  std::optional<Join> join(MentionIndex);
  std::optional<Join> possessor_of(const MentionTraits&);
  std::optional<Join> born_subject(MentionIndex description) const;
  std::optional<Match> find_name(const MentionTraits&);
  std::optional<Match> guess_at_description(MentionIndex);
  std::optional<Match> find_he_or_she(MentionIndex);
  std::optional<Match> ask_ranker(MentionIndex, std::optional<EntityId> excluded);

  Referents referents_;
  Observer observer_;
  ResolvedSentence* sentence_ = nullptr;
  std::bitset<kMaxSentenceTokens> visited_;
};

}  // namespace thence
