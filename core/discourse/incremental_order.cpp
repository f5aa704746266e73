#include "discourse/incremental_order.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "base/list_difference.h"
#include "discourse/order_passes.h"

namespace thence {
namespace {

constexpr EventId kEventsBetweenCheckpoints = 64;

// All that the passes read of an event, without any position in the document.
auto inputs_of(const Passage& passage, std::span<const Event> events, const OrderPasses& passes,
               std::size_t id) {
  const Event& event = events[id];
  const EventPosition& position = passes.position(static_cast<EventId>(id));
  const SentenceId previous = events[id - std::min<std::size_t>(id, 1)].place.sentence;
  return std::tuple(position.reference, &passage.parse(event.place.sentence), event.clause,
                    event.place.token, event.place.sentence - previous,
                    event.follows ? static_cast<EventId>(id) - *event.follows : 0,
                    event.event_class, event.basis, event.anchor, position.start);
}

// The same, with its own copy of the reference time.
using Inputs = std::tuple<std::string, const Parse*, const Clause*, TokenId, SentenceId, EventId,
                          EventClass, Basis, Anchor, Interval>;

struct Checkpoint {
  EventId at = 0;
  OrderWindow facts;    // After the events from `at` on.
  OrderWindow guesses;  // After the events before `at`.
};

}  // namespace

struct EventOrder::State {
  // Returns the index of the first checkpoint after the changed events.
  std::size_t move_checkpoints(Splice changed) {
    std::vector<Checkpoint> fresh;
    const auto first = std::ranges::upper_bound(checkpoints, changed.start, {}, &Checkpoint::at);
    const auto last = std::ranges::upper_bound(checkpoints, changed.old_end, {}, &Checkpoint::at);
    for (EventId at = std::max(std::prev(first)->at + kEventsBetweenCheckpoints, changed.start);
         at <= changed.new_end; at += kEventsBetweenCheckpoints) {
      fresh.push_back({at});
    }
    for (auto later = last; changed.moves_the_rest() && later != checkpoints.end(); ++later) {
      changed.move(later->at);
      later->facts.renumber(changed.old_end, changed.new_end);
      later->guesses.renumber(changed.old_end, changed.new_end);
    }
    const Splice replaced =
        Splice::of(first - checkpoints.begin(), last - checkpoints.begin(), fresh.size());
    replaced.apply(checkpoints, std::move(fresh));
    return replaced.new_end;
  }

  void repeat_passes(OrderPasses& passes, Splice changed) {
    const auto start_of = [&](std::size_t n) {
      return n < checkpoints.size() ? checkpoints[n].at : static_cast<EventId>(verdicts.size());
    };
    // Stores the window, and returns whether it differs from the stored one.
    const auto store = [](const OrderWindow& window, OrderWindow& stored) {
      return std::exchange(stored, window) != window;
    };
    std::size_t n = move_checkpoints(changed);
    OrderWindow window = n < checkpoints.size() ? checkpoints[n].facts : OrderWindow();
    for (bool goes_on = true; goes_on && n > 0;) {
      --n;
      passes.accept_facts(start_of(n), start_of(n + 1), window, verdicts);
      goes_on = store(window, checkpoints[n].facts) || start_of(n) + kEventReach >= changed.start;
    }
    window = checkpoints[n].guesses;
    for (bool goes_on = true; goes_on;) {
      passes.accept_guesses(start_of(n), start_of(n + 1), window, verdicts);
      if (++n == checkpoints.size()) break;
      goes_on =
          store(window, checkpoints[n].guesses) || start_of(n) <= changed.new_end + kEventReach + 1;
    }
  }

  Method method = Method::kDefault;
  bool used_reader = false;
  std::vector<Inputs> inputs;
  std::vector<EventVerdicts> verdicts;
  std::vector<Checkpoint> checkpoints{1};
  std::vector<Link> links;
};

EventOrder::EventOrder() : state_(std::make_unique<State>()) {}
EventOrder::~EventOrder() = default;

const std::vector<Link>& EventOrder::update(const Passage& passage, std::span<const Event> events,
                                            Method method) {
  State& state = *state_;
  // An answer of the reader about clauses may arrive for any sentence, without a change of events.
  if (method != state.method || passage.has_clauses_read || state.used_reader)
    state = {.method = method, .used_reader = passage.has_clauses_read};

  OrderPasses passes(passage, events, method);
  const Splice changed =
      difference_of(state.inputs.size(), events.size(), [&](std::size_t was, std::size_t is) {
        return state.inputs[was] == inputs_of(passage, events, passes, is);
      });
  if (changed.start == changed.old_end && changed.start == changed.new_end) return state.links;

  std::vector<Inputs> fresh;
  fresh.reserve(changed.new_end - changed.start);
  for (EventId id = changed.start; id < changed.new_end; ++id)
    fresh.emplace_back(inputs_of(passage, events, passes, id));
  changed.apply(state.verdicts, std::vector<EventVerdicts>(fresh.size()));
  changed.apply(state.inputs, std::move(fresh));
  state.repeat_passes(passes, changed);
  state.links.clear();
  passes.add_near_links(state.verdicts, state.links);
  passes.add_far_dates(state.links);
  return state.links;
}

}  // namespace thence
