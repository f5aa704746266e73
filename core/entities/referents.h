// The state of coreference resolution: what is known of each person and thing so far, and which of
// them were mentioned recently.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "entities/recency_index.h"
#include "entities/traits.h"

namespace thence {

// A coreference link with at least this probability is firm.
inline constexpr float kFirm = 0.9F;

// The entity that a rule or the ranker proposes for a mention.
struct EntityMatch {
  EntityId entity = 0;
  float probability = 1;
  bool is_same_name = false;
};

struct MentionPlace {
  SentenceId sentence = 0;
  MentionIndex index = 0;
};

// How much the text is about an entity.
enum class Topicality : std::uint8_t {
  kNone,
  kOpening,  // It is the subject of the first sentence.
  kTitled,   // A heading names it, or its birth opens the text.
};

struct KnownName {
  const NameKey* key = nullptr;
  float probability = 1;  // That of the link by which the entity got this name.
};

struct Referent {
  static constexpr SentenceId kNever = -1U;

  const MentionTraits* fullest = nullptr;  // The mention that gives the entity its display name.
  std::array<KnownName, 3> names;          // Its full name and aliases, as far as it has them.
  std::array<std::uint32_t, 2> short_forms{};  // The latest spellings that were linked to it.
  std::uint32_t title = 0;
  std::uint32_t numeral = 0;
  std::uint32_t place = 0;
  StatedBirth birth;
  Odds person = 0;
  Odds female = 0;
  bool is_only_heading = false;
  bool is_narrator = false;
  Pronoun pronoun = Pronoun::kNone;  // The last pronoun that referred to it.

  MentionPlace introduced;
  MentionPlace last_place;
  MentionPlace last_noun_place;  // Its last name or, if it has none, its last description.
  const MentionTraits* last = nullptr;
  float last_probability = 1;
  std::uint32_t last_paragraph = 0;
  SentenceId last_as_subject = kNever;
  SentenceId last_as_main_subject = kNever;
  SentenceId last_as_pronoun = kNever;
  std::uint8_t subject_clause = 0;  // Of `last_as_subject`.
  std::uint32_t mentions = 0;
  std::uint32_t pronouns = 0;
  std::uint32_t salience = 0;  // At its last mention.

  bool is_named() const { return names[0].key != nullptr; }
};

class Referents {
 public:
  const Referent& operator[](EntityId id) const { return all_[id]; }
  const std::vector<Referent>& all() const { return all_; }
  // Most recent first. An entity that may be a person or a thing is in both lists.
  const RecentEntities& recent_people() const { return people_; }
  const RecentEntities& recent_things() const { return things_; }
  // Finds entities by the words of their names, and by the keys of their descriptions.
  const RecencyIndex& index() const { return index_; }
  // Whom or what the current section is about.
  std::optional<EntityId> subject() const { return subject_; }
  Topicality topicality(EntityId id) const {
    return id == subject_ ? topicality_ : Topicality::kNone;
  }
  std::optional<EntityId> topic() const;
  std::optional<EntityId> narrator() const { return narrator_; }
  // The entity that the last "he", or the last "she", referred to.
  std::optional<EntityId> last_called(Pronoun pronoun) const {
    return last_called_[static_cast<std::size_t>(pronoun)];
  }

  SentenceId sentence() const { return sentence_; }
  std::uint32_t paragraph() const { return paragraph_; }
  // The distance back in sentences. It is huge for `kNever`.
  std::uint32_t since(SentenceId id) const { return id == Referent::kNever ? id : sentence_ - id; }
  std::uint32_t since(const Referent& referent) const {
    return since(referent.last_place.sentence);
  }
  // Salience grows with each mention, most of all as a subject, and halves every two sentences.
  std::uint32_t salience(const Referent& referent) const {
    const std::uint32_t distance = since(referent);
    return distance > 24 ? 0 : (referent.salience >> (distance / 2)) * (4 - distance % 2) / 4;
  }
  // Whether only a heading, or nothing, comes before this sentence in its section.
  bool opens_section() const { return sentences_in_section_ == 1; }

  void enter(SentenceId, const SentenceTraits&);
  EntityId introduce(MentionIndex, const MentionTraits&);
  // Records a mention of an entity. `is_linked` means that the grammar equates it with another
  // mention of the sentence.
  void note(EntityMatch, MentionIndex, const MentionTraits&, bool is_linked);
  void index_under(std::uint32_t key, EntityId id) { index_.add(key, id); }

 private:
  void learn_name(EntityMatch, const MentionTraits&, bool is_alias);
  void index_name(const NameKey&, EntityId);
  void update_narrator(const SentenceTraits&);
  void update_subject(EntityId, const MentionTraits&);

  std::vector<Referent> all_;
  RecentEntities people_;
  RecentEntities things_;
  RecencyIndex index_;
  std::optional<EntityId> narrator_;
  // Inside a letter "I" is its writer, and after the letter it is the diarist again.
  enum class Letter : std::uint8_t { kNone, kHead, kBody };
  Letter letter_ = Letter::kNone;
  std::optional<EntityId> diarist_;
  std::array<std::optional<EntityId>, 5> last_called_;
  std::optional<EntityId> subject_;
  Topicality topicality_ = Topicality::kNone;
  // The subject of the whole article, which is the default for a section that has none.
  std::optional<EntityId> article_;
  Topicality article_topicality_ = Topicality::kNone;
  bool has_several_articles_ = false;
  bool has_title_ = false;

  SentenceId sentence_ = 0;
  std::uint32_t paragraph_ = 0;
  std::uint32_t sentences_in_body_ = 0;
  std::uint32_t sentences_in_section_ = 0;
  bool opens_paragraph_ = false;
};

}  // namespace thence
