// Resolves the mentions of one sentence at a time, in reading order, by linking each to an entity.
#pragma once

#include <bitset>
#include <functional>
#include <limits>

#include "entities/pronoun_choice.h"

namespace thence {

// What the resolver keeps of a mention between edits.
struct ResolvedMention {
  static constexpr EntityId kNoEntity = std::numeric_limits<EntityId>::max();

  PronounAnswer answer;             // The ranker's, which holds while its question is the same.
  EntityId introduced = kNoEntity;  // It gets this id again while it still introduces an entity.
  EntityId counted = kNoEntity;     // The entity whose count of mentions it is part of.
};

struct ResolvedSentence {
  SentenceTraits traits;
  std::vector<ResolvedMention> mentions;
  Bookmark bookmark = 0;
};

struct Introduction {
  EntityId entity = 0;
  MentionPlace place;
};

class Resolver {
 public:
  // For training.
  struct Observer {
    // Called before the ranker answers.
    std::function<void(MentionPlace, const PronounQuestion&, const Referents&)> on_question;
    // Called for an entity's first mention, for its names and, until it has one, its descriptions.
    std::function<void(MentionPlace, EntityId)> on_noun;
  };

  Resolver(const Bookmarks& bookmarks, Observer observer)
      : referents_(bookmarks), observer_(std::move(observer)) {}

  // Returns a join for each mention of the next sentence, and adds the entities that it introduces.
  std::span<const std::optional<Join>> resolve(ResolvedSentence&, std::vector<Introduction>&);
  // Takes a sentence that is deleted out of the counts, and releases its ids.
  void forget(ResolvedSentence&);
  // Call it once no sentence refers to an entity that is gone.
  void recycle_ids() { ids_.recycle(); }

  Referents& referents() { return referents_; }
  const Referents& referents() const { return referents_; }
  // By entity, over the whole document.
  std::span<const std::uint32_t> mention_counts() const { return mention_counts_; }

 private:
  // Resolves a mention, after any others that it depends on.
  std::optional<Join> join(MentionIndex);
  EntityId introduce(MentionIndex);
  void note(EntityMatch, MentionIndex, bool is_linked);
  void uncount(ResolvedMention&);
  void release_id(ResolvedMention&);
  std::optional<Join> possessor_of(const MentionTraits&);
  std::optional<Join> born_subject(MentionIndex description) const;
  std::optional<EntityMatch> find_name(const MentionTraits&);
  std::optional<EntityMatch> guess_at_description(MentionIndex);
  std::optional<EntityMatch> find_he_or_she(MentionIndex);
  std::optional<EntityMatch> ask_ranker(MentionIndex, std::optional<EntityId> excluded);

  Referents referents_;
  Observer observer_;
  NumberPool ids_;
  std::vector<std::uint32_t> mention_counts_;

  ResolvedSentence* sentence_ = nullptr;
  std::vector<Introduction>* introductions_ = nullptr;
  std::vector<std::optional<Join>> joins_;
  std::bitset<kMaxSentenceTokens> visited_;
  std::bitset<kMaxSentenceTokens> introduces_;
};

}  // namespace thence
