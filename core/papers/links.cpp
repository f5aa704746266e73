#include "papers/links.h"

#include <algorithm>
#include <utility>

#include "discourse/order_window.h"
#include "discourse/sieves.h"

namespace thence {
namespace {

constexpr std::size_t kMostEventsInFull = 500;
constexpr std::size_t kPairBudget = kMostEventsInFull * kMostEventsInFull / 2;
constexpr std::ptrdiff_t kCalendarNeighbours = 8;

// Pairs each event with the few that start soonest after it ends, and the few that end last before
// it starts.
std::vector<std::pair<EventId, EventId>> calendar_neighbours(
    std::span<const EventPosition> positions) {
  std::vector<EventId> by_start;
  for (EventId id = 0; id < positions.size(); ++id) {
    if (positions[id].start != kAnyTime) by_start.push_back(id);
  }
  std::vector<EventId> by_end = by_start;
  const auto start = [&](EventId id) { return positions[id].start.start; };
  const auto end = [&](EventId id) { return positions[id].start.end; };
  std::ranges::stable_sort(by_start, {}, start);
  std::ranges::stable_sort(by_end, {}, end);

  std::vector<std::pair<EventId, EventId>> pairs;
  for (const EventId id : by_start) {
    const auto add = [&](EventId other) { pairs.emplace_back(std::minmax(id, other)); };
    const auto later = std::ranges::lower_bound(by_start, end(id), {}, start);
    std::for_each(later, later + std::min(kCalendarNeighbours, by_start.end() - later), add);
    const auto earlier = std::ranges::upper_bound(by_end, start(id), {}, end);
    std::for_each(earlier - std::min(kCalendarNeighbours, earlier - by_end.begin()), earlier, add);
  }
  return pairs;
}

}  // namespace

// No cycle can form: put each event at the start of its reference time, or just to the side that
// its anchor names, and every link runs forwards.
std::vector<Link> link_by_the_paper(const Passage& passage, std::span<const Event> events) {
  std::vector<EventPosition> positions;
  positions.reserve(events.size());
  for (const Event& event : events) positions.push_back(position_of(passage, event));

  std::vector<Link> links;
  const auto compare = [&](EventId a, EventId b) {
    const std::optional<Order> order = order_by_anchors(positions[a], positions[b]);
    if (!order) return;
    const bool dated = events[a].basis != Basis::kGuessed && events[b].basis != Basis::kGuessed;
    links.push_back({a, b, *order, dated ? Basis::kDerived : Basis::kGuessed,
                     dated ? Sieve::kCalendar : Sieve::kAnchors});
  };
  const bool in_full = events.size() <= kMostEventsInFull;
  const std::size_t reach =
      in_full ? events.size() : std::max<std::size_t>(kEventReach, kPairBudget / events.size());
  for (EventId a = 0; a < events.size(); ++a) {
    for (EventId b = a + 1; b < events.size() && b - a <= reach; ++b) compare(a, b);
  }
  if (in_full) return links;

  for (const auto& [a, b] : calendar_neighbours(positions)) {
    if (b - a > reach) compare(a, b);
  }
  const auto ends = [](const Link& link) { return std::pair(link.from, link.to); };
  std::ranges::sort(links, {}, ends);
  links.erase(std::ranges::unique(links, {}, ends).begin(), links.end());
  return links;
}

}  // namespace thence
