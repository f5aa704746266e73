// Links between the events of a document: which occurrences are mentions of the same event, and
// which must come in an order that no word states.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "entities/entities.h"

namespace thence {

struct PlacedOccurrence {
  SentenceId sentence = 0;
  OccurrenceId id = 0;

  friend constexpr auto operator<=>(const PlacedOccurrence&, const PlacedOccurrence&) = default;
};

struct EventLink {
  enum class Kind : std::uint8_t {
    kSame,
    kBefore,  // `first` does not start after `second`.
  };

  Kind kind = Kind::kSame;
  PlacedOccurrence first;  // For kSame, the one that comes first in the text.
  PlacedOccurrence second;
  Basis basis = Basis::kGuessed;
  float probability = 0;
};

class EventLinks {
 public:
  EventLinks();
  EventLinks(const EventLinks&);
  EventLinks& operator=(const EventLinks&);
  ~EventLinks();

  // Updates the links after some sentences were replaced. The result equals that of a fresh start.
  // Outside `reworded`, the values of times are as they were. Call it once after each update of the
  // entities.
  void update(const Passage&, const FactsOf&, const Entities&, Splice sentences,
              SentenceRange reworded);

  // In the reading order of the later mention.
  std::span<const EventLink> all() const;
  // The sentences that hold the later mention of a link that the last update added, removed or
  // altered, beyond renumbering. They include the splice, and a link into it counts as altered.
  // Sorted.
  std::span<const SentenceId> changed() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence
