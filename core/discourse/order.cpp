// There are two passes. The first runs backwards and accepts only stated or derived links, which
// gives each event the bounds that later facts impose. The second runs forwards and adds the
// guesses, so a guess can never block a later fact.
#include "discourse/order.h"

#include <algorithm>

#include "discourse/event_questions.h"
#include "discourse/order_window.h"
#include "discourse/pair_model.h"
#include "discourse/sieves.h"
#include "learn/layers.h"
#include "reader/combine_scores.h"

namespace thence {
namespace {

// The least probability at which the model's order is worth a link.
constexpr float kLeastShare = 0.4F;
// What the anchors and reference times add to the model's score for the order that they imply.
constexpr float kAnchorsVote = 0.5F;

struct Proposal {
  Link link;
  float strength = 0;
};

bool is_dated(const Event& event) { return event.basis != Basis::kGuessed; }

class Orderer {
 public:
  Orderer(const Passage& passage, std::span<const Event> events, Method method)
      : passage_(passage), events_(events), method_(method), bounds_(events.size()) {
    positions_.reserve(events.size());
    for (const Event& event : events) positions_.push_back(position_of(passage, event));
  }

  std::vector<Link> run() && {
    accept_facts();
    accept_guesses();
    link_far_dates();
    return std::move(links_);
  }

 private:
  EventId size() const { return static_cast<EventId>(events_.size()); }
  EventId reach_from(EventId id) const { return std::min(size(), id + kEventReach + 1); }
  bool are_near(EventId a, EventId b) const {
    return b - a <= kEventReach && events_[b].place.sentence <= events_[a].place.sentence + 1;
  }

  void accept_facts() {
    OrderWindow window;
    for (EventId a = size(); a-- > 0;) {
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
      bounds_[a] = window.bounds(a);
      for (EventId b = a + 1; b < reach_from(a); ++b) {
        if (const auto order = window.order(a, b)) {
          facts_.push_back({a, b, *order, Basis::kDerived, sieves[b - a]});
        }
      }
    }
    std::ranges::stable_sort(facts_, std::greater(), &Link::to);
  }

  void propose(EventId b, PairModel& model, std::vector<Proposal>& proposals) {
    for (; !facts_.empty() && facts_.back().to == b; facts_.pop_back()) {
      proposals.push_back({facts_.back(), 3});
    }
    EventId first = b;
    while (first > 0 && are_near(first - 1, b)) --first;
    const auto guess = [&](EventId a, Order order, Sieve sieve, float strength) {
      proposals.push_back({{a, b, order, Basis::kGuessed, sieve}, strength});
    };
    if (method_ == Method::kPapers) {
      for (EventId a = b; a-- > first;) {
        const auto order = order_by_anchors(positions_[a], positions_[b]);
        if (order) guess(a, *order, Sieve::kAnchors, 1);
      }
      return;
    }
    if (events_[b].follows) guess(*events_[b].follows, Order::kBefore, Sieve::kThen, 2);
    Matrix judged = model.judge(first, b);
    read_.enter(events_[b].place.sentence);
    for (EventId a = first; a < b; ++a) {
      const std::optional<Order> by_anchors = order_by_anchors(positions_[a], positions_[b]);
      // The model was trained on verbs, and mostly on those that TimeML marks as events.
      if (!model.knows(a) || !model.knows(b)) {
        if (by_anchors) guess(a, *by_anchors, Sieve::kAnchors, -1);
        continue;
      }
      const bool marked = events_[a].event_class != EventClass::kNone &&
                          events_[b].event_class != EventClass::kNone;
      const std::span<float> scores = judged[a - first];
      combine_scores("order", scores, read_.order(events_[a].place, events_[b].place));
      if (by_anchors) scores[static_cast<std::size_t>(*by_anchors)] += kAnchorsVote;
      softmax(scores);
      const std::size_t best = best_of(scores.first(3));
      if (scores[best] < kLeastShare) continue;
      guess(a, static_cast<Order>(best), Sieve::kModel, scores[best] - (marked ? 0.0F : 1.0F));
    }
  }

  void accept_guesses() {
    OrderWindow window;
    PairModel model(passage_, events_);
    std::vector<Proposal> proposals;
    // For each event in the window, the accepted links to those after it.
    std::vector<std::array<std::optional<Link>, kEventReach + 1>> accepted(kEventReach + 1);
    const auto write_links = [&](EventId a) {
      auto& direct = accepted[a % accepted.size()];
      for (EventId b = a + 1; b < reach_from(a); ++b) {
        const std::optional<Link>& link = direct[b - a];
        if (link && (are_near(a, b) || link->sieve == Sieve::kThen)) {
          links_.push_back(*link);
        } else if (const auto order = window.order(a, b); order && are_near(a, b)) {
          links_.push_back({a, b, *order, Basis::kGuessed, Sieve::kTransitive});
        }
      }
      direct = {};
    };

    for (EventId b = 0; b < size(); ++b) {
      if (b > kEventReach) write_links(b - kEventReach - 1);
      window.enter(b, bounds_[b]);
      proposals.clear();
      propose(b, model, proposals);
      std::ranges::stable_sort(proposals, std::greater(), &Proposal::strength);
      for (const auto& [link, strength] : proposals) {
        std::optional<Link>& slot = accepted[link.from % accepted.size()][b - link.from];
        if (!slot && window.add(link.from, b, link.order)) slot = link;
      }
    }
    for (EventId a = size() - std::min(size(), kEventReach + 1); a < size(); ++a) write_links(a);
  }

  // Links each dated event to the next ones on the calendar: those with no third event wholly
  // between. It takes at most kEventReach of them, or two years with many events each would need
  // quadratic time.
  void link_far_dates() {
    std::vector<std::pair<Interval, EventId>> dated;
    for (EventId id = 0; id < size(); ++id) {
      const Interval bounds = is_dated(events_[id]) ? positions_[id].start : kAnyTime;
      if (bounds != kAnyTime && events_[id].anchor == Anchor::kAt) dated.emplace_back(bounds, id);
    }
    const auto start = [](const auto& entry) { return entry.first.start; };
    std::ranges::stable_sort(dated, {}, start);
    const auto near_links = static_cast<std::ptrdiff_t>(links_.size());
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
        links_.push_back(
            {a, b, a == id ? Order::kBefore : Order::kAfter, Basis::kDerived, Sieve::kCalendar});
      }
    }
    const auto ends = [](const Link& link) { return std::pair(link.from, link.to); };
    std::ranges::sort(links_.begin() + near_links, links_.end(), {}, ends);
    std::ranges::inplace_merge(links_, links_.begin() + near_links, {}, ends);
  }

  const Passage& passage_;
  std::span<const Event> events_;
  Method method_;
  // It only looks answers up, since the reference tracker has asked the questions already.
  ClauseAnswers read_{passage_, false};
  std::vector<EventPosition> positions_;
  // The bounds on each event's start, from the facts at or after it.
  std::vector<Interval> bounds_;
  std::vector<Link> facts_;  // The links that are not yet proposed. The next is at the back.
  std::vector<Link> links_;
};

}  // namespace

std::vector<Link> order_events(const Passage& passage, std::span<const Event> events,
                               Method method) {
  return Orderer(passage, events, method).run();
}

std::vector<Link> links_to(const Passage& passage, std::span<const Event> events, EventId id,
                           Method method) {
  constexpr EventId kAround = 4 * kEventReach;
  const EventId first = id - std::min(id, kAround);
  std::vector<Event> near(
      events.begin() + first,
      events.begin() + std::min<std::ptrdiff_t>(id + kAround, std::ssize(events)));
  for (Event& event : near) {
    event.follows = event.follows >= first ? std::optional(*event.follows - first) : std::nullopt;
  }
  std::vector<Link> links = order_events(passage, near, method);
  std::erase_if(links, [&](const Link& link) { return link.to + first != id; });
  for (Link& link : links) {
    link.from += first;
    link.to = id;
  }
  return links;
}

}  // namespace thence
