// Predicts from their words alone whether two mentions have the same date, or which is earlier. It
// was trained on pairs of dated mentions with the dates hidden (core/train/event_links.py), so it
// applies to undated mentions too.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "entities/events/event_index.h"
#include "learn/ranker.h"

namespace thence {

struct EventText {
  const Passage& passage;
  const FactsOf& facts;
  const EventIndex& index;

  const Occurrence& occurrence(const PlacedEvent& event) const {
    return facts(event.sentence).occurrences[event.mention->id];
  }
};

// The dated mentions that are worth comparing with this one: those that share the most distinctive
// words with it and, if it is dated itself, those just before it.
std::vector<EventMentionId> candidates_for(const EventIndex&, EventMentionId);

// An option for each candidate.
Choice pair_choice(const EventText&, EventMentionId, std::span<const EventMentionId> candidates);

// The probability of each DateOrder, for the mention that comes first in the text relative to the
// other.
using PairOdds = std::array<float, 3>;

std::vector<PairOdds> judge_pairs(const Choice&);

}  // namespace thence
