// All that a document states about time, as one network of constraints. It finds the facts that
// cannot all be true, and gives each event its earliest and latest date.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "entities/entities.h"

namespace thence {

struct Bounds;
struct Conflict;
class EventLinks;
class StoryClock;

class Chronology {
 public:
  // The inputs of the chronology.
  struct Text {
    const Passage& passage;
    const FactsOf& facts;
    const Entities& entities;
    const std::optional<CalendarTime>& now;  // The present, which tenses are checked against.
    std::span<const KnownPerson> people = {};
    // Needed for scene breaks ("* * *"), which the prose leaves out.
    std::string_view source = {};
    // Gives the date of the file that holds a sentence, in a work whose files have different dates.
    std::function<std::optional<CalendarTime>(SentenceId)> day_of_file = {};
  };

  Chronology();
  Chronology(const Chronology&);
  Chronology& operator=(const Chronology&);
  ~Chronology();

  // Solves again only those components of the network whose constraints have changed. The result
  // equals that of a fresh start. Outside `reworded`, the words and the values of times are as they
  // were.
  void update(const Text&, Splice sentences, SentenceRange reworded);

  // Sorted by the position of each conflict's main fact.
  const std::vector<Conflict>& conflicts() const;
  const EventLinks& event_links() const;
  const StoryClock& clock() const;

  Bounds start_of(SentenceId, OccurrenceId) const;
  Bounds birth_of(EntityId) const;
  Bounds death_of(EntityId) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence
