#include "discourse/order_passes.h"

#include <algorithm>

#include "learn/layers.h"
#include "reader/combine_scores.h"

namespace thence {
namespace {

// The least probability at which the model's order is worth a link.
constexpr float kLeastShare = 0.4F;
// What the anchors and reference times add to the model's score for the order that they imply.
constexpr float kAnchorsVote = 0.5F;

bool is_dated(const Event& event) { return event.basis != Basis::kGuessed; }

Verdict verdict_of(Order order, Basis basis, Sieve sieve) {
  return {true, basis == Basis::kGuessed, static_cast<std::uint8_t>(order),
          static_cast<std::uint8_t>(sieve)};
}

Link link_of(EventId a, EventId b, Verdict verdict) {
  return {a, b, static_cast<Order>(verdict.order),
          verdict.is_guess ? Basis::kGuessed : Basis::kDerived, static_cast<Sieve>(verdict.sieve)};
}

}  // namespace

OrderPasses::OrderPasses(const Passage& passage, std::span<const Event> events, Method method)
    : passage_(passage), events_(events), method_(method) {
  positions_.reserve(events.size());
  for (EventId id = 0; id < size(); ++id) {
    const bool is_as_before = id > 0 && events[id].anchor == events[id - 1].anchor &&
                              events[id].reference_time == events[id - 1].reference_time;
    positions_.push_back(is_as_before ? positions_.back() : position_of(passage, events[id]));
  }
}

void OrderPasses::accept_facts(EventId first, EventId end, OrderWindow& window,
                               std::span<EventVerdicts> verdicts) const {
  for (EventId a = end; a-- > first;) {
    window.enter(a, is_dated(events_[a]) ? positions_[a].start : kAnyTime);
    std::array<Sieve, kEventReach + 1> sieves{};
    sieves.fill(Sieve::kTransitive);
    const auto sift = [&](Sieve sieve, auto test) {
      for (EventId b = a + 1; b < reach_from(a); ++b) {
        const std::optional<Order> order = test(b);
        if (order && window.add(a, b, *order)) sieves[b - a] = std::min(sieves[b - a], sieve);
      }
    };
    sift(Sieve::kCalendar, [&](EventId b) {
      return is_dated(events_[a]) && is_dated(events_[b])
                 ? order_by_anchors(positions_[a], positions_[b])
                 : std::nullopt;
    });
    if (method_ == Method::kDefault) {
      sift(Sieve::kConnective,
           [&](EventId b) { return order_by_connective(passage_, events_[a], events_[b]); });
    }
    verdicts[a].bounds = window.bounds(a);
    verdicts[a].facts = {};
    for (EventId b = a + 1; b < reach_from(a); ++b) {
      if (const auto order = window.order(a, b))
        verdicts[a].facts[b - a - 1] = verdict_of(*order, Basis::kDerived, sieves[b - a]);
    }
  }
}

void OrderPasses::propose_guesses(EventId b, std::vector<Proposal>& proposals) {
  EventId first = b;
  while (first > 0 && are_near(first - 1, b)) --first;
  const auto guess = [&](EventId a, Order order, Sieve sieve, float strength) {
    proposals.push_back({a, verdict_of(order, Basis::kGuessed, sieve), strength});
  };
  if (method_ == Method::kPapers) {
    for (EventId a = b; a-- > first;) {
      const auto order = order_by_anchors(positions_[a], positions_[b]);
      if (order) guess(a, *order, Sieve::kAnchors, 1);
    }
    return;
  }
  if (events_[b].follows) guess(*events_[b].follows, Order::kBefore, Sieve::kThen, 2);
  // Where the pass starts in mid-text, the model has not yet seen the events just before.
  for (EventId a = std::max(first, next_for_model_); a < b; ++a) model_.judge(a, a);
  next_for_model_ = b + 1;
  Matrix judged = model_.judge(first, b);
  read_.enter(events_[b].place.sentence);
  for (EventId a = first; a < b; ++a) {
    const std::optional<Order> by_anchors = order_by_anchors(positions_[a], positions_[b]);
    // The model was trained on verbs, and mostly on those that TimeML marks as events.
    if (!model_.knows(a) || !model_.knows(b)) {
      if (by_anchors) guess(a, *by_anchors, Sieve::kAnchors, -1);
      continue;
    }
    const bool marked =
        events_[a].event_class != EventClass::kNone && events_[b].event_class != EventClass::kNone;
    const std::span<float> scores = judged[a - first];
    combine_scores("order", scores, read_.order(events_[a].place, events_[b].place));
    if (by_anchors) scores[static_cast<std::size_t>(*by_anchors)] += kAnchorsVote;
    softmax(scores);
    const std::size_t best = best_of(scores.first(3));
    if (scores[best] < kLeastShare) continue;
    guess(a, static_cast<Order>(best), Sieve::kModel, scores[best] - (marked ? 0.0F : 1.0F));
  }
}

void OrderPasses::accept_guesses(EventId first, EventId end, OrderWindow& window,
                                 std::span<EventVerdicts> verdicts) {
  const auto note_implied = [&](EventId a) {
    verdicts[a].implied = {};
    for (EventId b = a + 1; b < size() && are_near(a, b); ++b) {
      if (const auto order = window.order(a, b))
        verdicts[a].implied[b - a - 1] = verdict_of(*order, Basis::kGuessed, Sieve::kTransitive);
    }
  };
  std::vector<Proposal> proposals;
  for (EventId b = first; b < end; ++b) {
    if (b > kEventReach) note_implied(b - kEventReach - 1);
    window.enter(b, verdicts[b].bounds);
    proposals.clear();
    for (EventId a = b - std::min(b, kEventReach); a < b; ++a) {
      if (const Verdict fact = verdicts[a].facts[b - a - 1]; fact.exists)
        proposals.push_back({a, fact, 3});
    }
    propose_guesses(b, proposals);
    std::ranges::stable_sort(proposals, std::greater(), &Proposal::strength);
    verdicts[b].accepted = {};
    for (const auto& [a, verdict, strength] : proposals) {
      Verdict& slot = verdicts[b].accepted[b - a - 1];
      if (!slot.exists && window.add(a, b, static_cast<Order>(verdict.order))) slot = verdict;
    }
  }
  if (end < size()) return;
  for (EventId a = end - std::min(end, kEventReach + 1); a < end; ++a) note_implied(a);
}

void OrderPasses::add_near_links(std::span<const EventVerdicts> verdicts,
                                 std::vector<Link>& links) const {
  for (EventId a = 0; a < size(); ++a) {
    for (EventId b = a + 1, end = reach_from(a); b < end; ++b) {
      const Verdict accepted = verdicts[b].accepted[b - a - 1];
      const Verdict implied = verdicts[a].implied[b - a - 1];
      if (accepted.exists &&
          (are_near(a, b) || static_cast<Sieve>(accepted.sieve) == Sieve::kThen)) {
        links.push_back(link_of(a, b, accepted));
      } else if (implied.exists) {
        links.push_back(link_of(a, b, implied));
      }
    }
  }
}

// Links each dated event to the next ones on the calendar: those with no third event wholly
// between. It takes at most kEventReach of them, or two years with many events each would need
// quadratic time.
void OrderPasses::add_far_dates(std::vector<Link>& links) const {
  std::vector<std::pair<Interval, EventId>> dated;
  for (EventId id = 0; id < size(); ++id) {
    const Interval bounds = is_dated(events_[id]) ? positions_[id].start : kAnyTime;
    if (bounds != kAnyTime && events_[id].anchor == Anchor::kAt) dated.emplace_back(bounds, id);
  }
  const auto start = [](const auto& entry) { return entry.first.start; };
  std::ranges::stable_sort(dated, {}, start);
  // For each, the earliest end among it and those that start later.
  std::vector<std::int64_t> first_end(dated.size() + 1, kAnyTime.end);
  for (std::size_t n = dated.size(); n-- > 0;)
    first_end[n] = std::min(first_end[n + 1], dated[n].first.end);
  for (const auto& [bounds, id] : dated) {
    const auto next = static_cast<std::size_t>(
        std::ranges::lower_bound(dated, bounds.end, {}, start) - dated.begin());
    const std::size_t last = std::min<std::size_t>(dated.size(), next + kEventReach);
    for (std::size_t n = next; n < last && dated[n].first.start < first_end[next]; ++n) {
      const auto [a, b] = std::minmax(id, dated[n].second);
      if (are_near(a, b) || events_[b].follows == a) continue;
      links.push_back(
          {a, b, a == id ? Order::kBefore : Order::kAfter, Basis::kDerived, Sieve::kCalendar});
    }
  }
}

}  // namespace thence
