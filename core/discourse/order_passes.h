// The two passes that order events, each over any stretch of them. The first runs backwards and
// accepts only stated or derived links, which gives each event the bounds that later facts impose.
// The second runs forwards and adds the guesses, so a guess can never block a later fact.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/method.h"
#include "discourse/event_questions.h"
#include "discourse/order_window.h"
#include "discourse/pair_model.h"
#include "discourse/sieves.h"

namespace thence {

// A link without its two events, in one byte.
struct Verdict {
  bool exists : 1 = false;
  bool is_guess : 1 = false;
  std::uint8_t order : 2 = 0;
  std::uint8_t sieve : 3 = 0;
};

// What the passes find for one event. The other event of a link is given by its distance, less one,
// so an edit elsewhere changes nothing here.
struct EventVerdicts {
  using ByDistance = std::array<Verdict, kEventReach>;

  Interval bounds;      // On its start, from the facts at or after it.
  ByDistance facts;     // With later events.
  ByDistance accepted;  // With earlier events.
  ByDistance implied;   // With later events, through other links.
};

class OrderPasses {
 public:
  OrderPasses(const Passage&, std::span<const Event>, Method);

  const EventPosition& position(EventId id) const { return positions_[id]; }

  // The first pass, over the events from `end` back to `first`. The window must be as the later
  // events left it.
  void accept_facts(EventId first, EventId end, OrderWindow&, std::span<EventVerdicts>) const;
  // The second pass. The window must be as the earlier events left it.
  void accept_guesses(EventId first, EventId end, OrderWindow&, std::span<EventVerdicts>);

  // These append to the list. The near links are sorted by `from`, then `to`.
  void add_near_links(std::span<const EventVerdicts>, std::vector<Link>&) const;
  void add_far_dates(std::vector<Link>&) const;

 private:
  struct Proposal {
    EventId from = 0;
    Verdict verdict;
    float strength = 0;
  };

  EventId size() const { return static_cast<EventId>(events_.size()); }
  EventId reach_from(EventId id) const { return std::min(size(), id + kEventReach + 1); }
  bool are_near(EventId a, EventId b) const {
    return b - a <= kEventReach && events_[b].place.sentence <= events_[a].place.sentence + 1;
  }
  void propose_guesses(EventId, std::vector<Proposal>&);

  const Passage& passage_;
  std::span<const Event> events_;
  Method method_;
  std::vector<EventPosition> positions_;
  PairModel model_{passage_, events_};
  EventId next_for_model_ = 0;
  // It only looks answers up, since the reference tracker has asked the questions already.
  ClauseAnswers read_{passage_, false};
};

}  // namespace thence
