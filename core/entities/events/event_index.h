// A document's mentions of events in reading order, with an inverted index of their words. A
// mention is compared only with its neighbours in the text and in the posting lists of its own
// keys. So the work is linear, and `update` can list exactly the mentions that an edit may affect.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "entities/entities.h"
#include "entities/events/event_date.h"
#include "entities/events/event_mention.h"
#include "entities/events/postings.h"

namespace thence {

// The window of sentences on each side of a mention. Beyond it, all distances count as "far".
inline constexpr SentenceId kNearSentences = 6;
// The window of mentions on each side of a mention in the posting list of each of its keys.
inline constexpr std::size_t kNearPostings = 6;

// What is known of a mention from outside its own sentence.
struct EventContext {
  EventDate date;
  // The hashes of the entities' names, which unlike their ids survive an edit elsewhere. 0 if
  // unknown.
  std::uint32_t subject = 0;
  std::uint32_t object = 0;
  bool is_firm = true;   // Neither entity is a guess.
  bool in_lead = false;  // Among the first sentences, which often sum up the rest.

  friend bool operator==(const EventContext&, const EventContext&) = default;
};

struct PlacedEvent {
  SentenceId sentence = 0;
  Bookmark bookmark = 0;
  std::optional<std::uint16_t> time;  // As in `mention`.
  EventContext context;
  const EventMention* mention = nullptr;
  const SentenceEvents* events = nullptr;

  bool dating_is_own() const { return !mention->host; }
};

// The mentions in a posting list that lie nearest to some mention, in reading order.
class NearMentions {
 public:
  const EventMentionId* begin() const { return ids_.data(); }
  const EventMentionId* end() const { return ids_.data() + size_; }
  std::size_t size() const { return size_; }
  void push_back(EventMentionId id) { ids_[size_++] = id; }

 private:
  std::array<EventMentionId, 2 * kNearPostings + 1> ids_;
  std::size_t size_ = 0;
};

// The key that lists every mention of this one's name, or else of its lemma.
std::uint32_t head_key(const EventMention&);
// The key that lists only the definitions of a name, which its many uses would otherwise push out
// of the window.
std::uint32_t definition_key(const EventMention&);
// The key that lists the dated mentions which hold a word.
std::uint32_t word_key(std::uint32_t lemma);
// Whether the mention looks for dated mentions that share its words.
bool seeks_by_words(const PlacedEvent&);

class EventIndex {
 public:
  // The splice without the sentences at its ends that are as they were. A keystroke replaces its
  // whole paragraph, but changes little of it.
  Splice trimmed(const Passage&, Splice sentences) const;
  // Replaces some sentences, and reads the dates and entities in `stale` again. Returns the
  // mentions whose links may have changed, in order. They include the new mentions.
  std::vector<EventMentionId> update(const Passage&, const FactsOf&, const Entities&,
                                     Splice sentences, std::vector<SentenceRange> stale = {});

  std::span<const PlacedEvent> mentions() const { return mentions_; }
  std::span<const PlacedEvent> mentions_in(SentenceRange) const;
  const PlacedEvent& operator[](EventMentionId id) const { return mentions_[id]; }
  // The id of each mention by its bookmark. A replaced mention's bookmark is not used again before
  // the next update.
  const Bookmarks& ids() const { return ids_; }
  // Null if the mention has been replaced.
  const PlacedEvent* find(Bookmark bookmark) const {
    return events_[bookmark] ? &mentions_[ids_[bookmark]] : nullptr;
  }
  // The mentions that a key lists around this one, which may be among them.
  NearMentions near(std::uint32_t key, EventMentionId) const;

 private:
  // A place in a posting list where a mention has come, gone or changed.
  struct Touched {
    std::uint32_t key = 0;
    EventMentionId id = 0;
  };

  Splice replace_sentences(const Passage&, const FactsOf&, Splice sentences, std::vector<Touched>&);
  std::vector<EventMentionId> refresh_contexts(const Passage&, const Entities&, Splice ids,
                                               std::span<const SentenceRange>,
                                               std::vector<Touched>&);
  void add_seekers(Touched, std::vector<EventMentionId>& affected) const;
  void add_neighbours(SentenceRange, std::vector<EventMentionId>& affected) const;

  std::vector<std::size_t> hashes_;  // By sentence.
  std::vector<PlacedEvent> mentions_;
  Bookmarks ids_;
  // By bookmark. Immutable, so that a copy of the index shares them and `mentions_` may point into
  // them.
  std::vector<std::shared_ptr<const SentenceEvents>> events_;
  Postings listed_;   // The mentions that a lookup of each key returns.
  Postings seekers_;  // The mentions that look each key up.
};

}  // namespace thence
