// A document's mentions of events in reading order, with an inverted index of their words. A
// mention is compared only with its neighbours in the text and in the posting lists of its own
// keys. So the work is linear, and `update` can list exactly the mentions that an edit may affect.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "entities/entities.h"
#include "entities/events/event_date.h"
#include "entities/events/event_mention.h"

namespace thence {

using EventMentionId = std::uint32_t;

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
  // Copies from the mention, so that checking every context after an edit reads one array.
  std::optional<std::uint16_t> time;
  std::optional<std::uint16_t> subject;
  std::optional<std::uint16_t> object;
  EventContext context;
  const EventMention* mention = nullptr;
  const SentenceEvents* events = nullptr;

  bool dating_is_own() const { return !mention->host; }
};

struct Posting {
  std::uint32_t key = 0;
  EventMentionId id = 0;

  friend constexpr auto operator<=>(const Posting&, const Posting&) = default;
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
  struct Change {
    Splice ids;
    // The mentions whose links may have changed, in order. They include the new mentions.
    std::vector<EventMentionId> affected;
  };

  Change update(const Passage&, const FactsOf&, const Entities&, Splice sentences);

  std::span<const PlacedEvent> mentions() const { return mentions_; }
  const PlacedEvent& operator[](EventMentionId id) const { return mentions_[id]; }
  // The postings of a key that lie nearest to this mention, in reading order. They may include the
  // mention itself.
  std::span<const Posting> near(std::uint32_t key, EventMentionId) const;

 private:
  Splice replace_sentences(const Passage&, const FactsOf&, Splice sentences);
  std::vector<EventMentionId> refresh_contexts(const Passage&, const Entities&, Splice ids);
  void mark_seekers(Posting, std::vector<char>& affected) const;
  void mark_sentences(SentenceRange, std::vector<char>& affected) const;

  // Immutable, so that a copy of the index shares them and `mentions_` may point into them.
  std::vector<std::shared_ptr<const SentenceEvents>> sentences_;
  std::vector<PlacedEvent> mentions_;
  std::vector<Posting> listed_;   // Sorted. The mentions that a lookup of each key returns.
  std::vector<Posting> seekers_;  // Sorted. The mentions that look each key up.
};

}  // namespace thence
