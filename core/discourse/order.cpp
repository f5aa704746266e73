#include "discourse/order.h"

#include <algorithm>

#include "discourse/order_passes.h"

namespace thence {

std::vector<Link> order_events(const Passage& passage, std::span<const Event> events,
                               Method method) {
  const auto size = static_cast<EventId>(events.size());
  OrderPasses passes(passage, events, method);
  std::vector<Link> links;
  {
    std::vector<EventVerdicts> verdicts(size);
    OrderWindow backwards;
    OrderWindow forwards;
    passes.accept_facts(0, size, backwards, verdicts);
    passes.accept_guesses(0, size, forwards, verdicts);
    passes.add_near_links(verdicts, links);
  }
  const auto near_links = std::ssize(links);
  passes.add_far_dates(links);
  const auto ends = [](const Link& link) { return std::pair(link.from, link.to); };
  std::ranges::sort(links.begin() + near_links, links.end(), {}, ends);
  std::ranges::inplace_merge(links, links.begin() + near_links, {}, ends);
  return links;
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
