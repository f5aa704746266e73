// Tracks the reference time through a document. For each clause a ranker scores the nearby times
// and the document's date, and an anchor for each. Its input includes their probabilities for the
// previous clauses, so the story keeps its time until something moves it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/splice.h"
#include "discourse/event.h"
#include "discourse/reference_choice.h"

namespace thence {

// How likely each value and each anchor was for a clause.
struct Belief {
  std::vector<std::pair<std::size_t, float>> values;  // By the value's hash.
  std::array<float, kAnchors> anchors{};

  float share(std::size_t value) const;
  // Returns the value's new share.
  float& add(std::size_t value, float share);
  friend bool operator==(const Belief&, const Belief&) = default;
};

// The tracker's whole state between two clauses.
struct TrackerMemory {
  Belief previous;
  Belief previous_main;
  Belief running;  // An exponential moving average.
  ClauseHistory clause_history;

  friend bool operator==(const TrackerMemory&, const TrackerMemory&) = default;
};

// The tracker saves a checkpoint every few sentences. After an edit it resumes from the last
// checkpoint before the edit, and stops at the first one whose state is unchanged.
class ReferenceTracker {
 public:
  // Finds the lead's time again, before `update`. If a sentence after the replaced ones has gained
  // or lost it, returns that sentence, for which `update` must then be called too.
  std::optional<SentenceId> update_lead(const Passage&, Splice sentences);

  // Sets the tracked time and anchor of each clause that may depend on the replaced sentences, up
  // to the sentence `limit`. Returns the end of the sentences in which one has changed, or is a
  // time of the replaced sentences.
  SentenceId update(const Passage&, std::span<Event>, Splice sentences, SentenceId limit);

 private:
  struct Checkpoint {
    SentenceId sentence = 0;
    TrackerMemory memory;  // The state before that sentence.
  };

  std::vector<Checkpoint> checkpoints_;  // Each is at a sentence that has events.
  std::optional<SentenceId> lead_;       // The sentence that holds the lead's time.
};

}  // namespace thence
