// The state of coreference resolution at one place: what is known of each person and thing so far,
// and which of them were mentioned recently. It records all that a chunk of sentences reads, so
// that an edit can find the chunks that depend on it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "entities/history.h"
#include "entities/recent_entities.h"
#include "entities/referent.h"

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

// A key of the index: the hash of some words, and for "his father" the entity that "his" is.
struct IndexKey {
  std::uint32_t words = 0;
  std::optional<EntityId> owner;
};

// The part of the state that nearly every sentence reads. Each chunk hands it to the next.
struct Focus {
  RecentMentions people;
  RecentMentions things;
  std::optional<EntityId> subject;
  // The subject of the whole article, which is the default for a section that has none.
  std::optional<EntityId> article;
  Topicality topicality = Topicality::kNone;
  Topicality article_topicality = Topicality::kNone;
  bool has_several_articles = false;
  bool has_title = false;
  bool in_letter_head = false;
  // These two stop at 2.
  std::uint8_t sentences_in_body = 0;
  std::uint8_t sentences_in_section = 0;
  std::array<std::optional<Bookmark>, 3> paragraph_starts;  // The latest first.

  friend bool operator==(const Focus&, const Focus&) = default;
};

class Referents {
 public:
  // No limit of `is_within` may be greater than this.
  static constexpr std::uint32_t kFarthestCompared = 1000;
  static constexpr std::uint32_t kWidestMargin = 1000;

  // Inside a letter "I" is its writer, and after the letter it is the diarist again.
  struct Narration {
    std::optional<EntityId> narrator;
    std::optional<EntityId> diarist;
    bool in_letter = false;

    friend bool operator==(const Narration&, const Narration&) = default;
  };
  using IndexEntry = EntityList<6>;

  // A call of `is_within`, which an edit far before it may turn the other way.
  struct FarComparison {
    std::uint32_t reach = 0;   // At least the distance.
    std::uint32_t margin = 0;  // How many sentences may come or go within it, to no effect.
  };

  // What a chunk has used, and the focus that it left.
  struct Trace {
    History<Referent>::Footprint referents;
    History<IndexEntry>::Footprint index;
    History<Narration>::Footprint narration;
    Focus focus;
    std::vector<FarComparison> comparisons;
  };

  // The bookmarks are those of the sentences and the chunks, and must outlive this.
  explicit Referents(const Bookmarks&);

  // The reference shows no change that is made after the call.
  const Referent& operator[](EntityId id) const {
    return opened_[id] != nullptr ? *opened_[id] : open(id);
  }
  // Most recent first. An entity that may be a person or a thing is in both lists.
  const RecentEntities& recent_people() const { return focus_.people.entities(); }
  const RecentEntities& recent_things() const { return focus_.things.entities(); }
  // Appends the last few entities that were indexed under a word of a name, or under the key of a
  // description.
  void find(IndexKey, RecentEntities&) const;
  // Whom or what the current section is about.
  std::optional<EntityId> subject() const { return focus_.subject; }
  Topicality topicality(EntityId id) const {
    return id == focus_.subject ? focus_.topicality : Topicality::kNone;
  }
  // Whom or what the whole article is about.
  std::optional<EntityId> article() const { return focus_.article; }
  std::optional<EntityId> narrator() const { return narration_.read(0).narrator; }
  // The entity that the last "he", or the last "she", referred to.
  std::optional<EntityId> last_called(Pronoun) const;

  SentenceId sentence() const { return sentence_; }
  // The distance in sentences back to its last mention, or to one that lay `gap` before that.
  // Beyond kRecentSentences, it must be compared through `is_within`.
  std::uint32_t since(const Referent& referent, SentenceGap gap = 0) const {
    return sentence_ - bookmarks_[referent.last.sentence] + gap;
  }
  // Whether a distance is at most the limit, which may itself be up to twice a distance.
  bool is_within(std::uint32_t distance, std::uint32_t limit) const;
  // It stops at 3.
  std::uint32_t paragraphs_since(const Referent&) const;
  // Salience grows with each mention, most of all as a subject, and halves every two sentences.
  std::uint32_t salience(const Referent& referent) const {
    const std::uint32_t distance = since(referent);
    return distance > 24 ? 0 : (referent.salience >> (distance / 2)) * (4 - distance % 2) / 4;
  }
  // Whether only a heading, or nothing, comes before this sentence in its section.
  bool opens_section() const { return focus_.sentences_in_section == 1; }

  void enter(Bookmark sentence, const SentenceTraits&);
  void introduce(EntityId, const MentionTraits&);
  // Records a mention of an entity. `is_linked` means that the grammar equates it with another
  // mention of the sentence, which has been recorded.
  void note(EntityMatch, MentionIndex, const MentionTraits&, bool is_linked);
  void index_under(IndexKey, EntityId);

  // Goes to the start of a chunk.
  void begin(Bookmark chunk, const Trace&, const Focus&);
  const Focus& focus() const { return focus_; }
  // Ends the chunk. Returns the later chunks that have read a value which it has changed, and adds
  // the entities whose last value it has changed to `revised`.
  std::span<const Bookmark> commit(Trace&, std::vector<EntityId>& revised);
  // As History::merge.
  void merge(Bookmark from, const Trace& given, Bookmark into, Trace&);
  const History<Referent>& history() const { return referents_; }

 private:
  const Referent& open(EntityId) const;
  Referent& change(EntityId);
  void learn_name(Referent&, EntityMatch, const MentionTraits&, bool is_alias);
  void index_name(const NameKey&, EntityId);
  void set_last_mention(Referent&, MentionIndex, const MentionTraits&, float probability) const;
  void update_narrator(const SentenceTraits&);
  void update_subject(EntityId, const MentionTraits&);

  const Bookmarks& bookmarks_;
  // These are mutable because reading is recorded too.
  mutable History<Referent> referents_;
  mutable History<IndexEntry> index_;
  mutable History<Narration> narration_;         // It has one key.
  mutable std::vector<const Referent*> opened_;  // By id, a cache of what this chunk has read.
  mutable std::vector<FarComparison> comparisons_;

  Focus focus_;
  Bookmark bookmark_ = 0;
  SentenceId sentence_ = 0;
  bool opens_paragraph_ = false;
  std::vector<Bookmark> stale_;
};

}  // namespace thence
