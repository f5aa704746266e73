#include "ide/timeline.h"

#include <limits>
#include <tuple>

#include "base/words.h"

namespace thence::ide {
namespace {

// Seconds, as in Interval.
using Moment = std::int64_t;

constexpr Moment kEarliest = std::numeric_limits<Moment>::min();
constexpr Moment kLatest = std::numeric_limits<Moment>::max();
// An undated document is taken to be written after every date that it gives.
constexpr Interval kTimeOfWriting{kLatest - kSecondsInDay, kLatest};
// The days of an undated story are placed after all real dates and before the time of writing.
constexpr Moment kFirstStoryDay = kLatest / 2;

struct Node {
  EventRow& entry;
  Moment earliest = kEarliest;
  Moment latest = kLatest;
  Moment moment = 0;
  bool is_pinned = false;
  bool is_past_perfect = false;
  std::span<std::uint32_t> earlier;  // The nodes that links put before it, in reading order.
  Moment ceiling =
      kLatest;  // The first moment of the nodes that are told before it but come later.
};

Moment moment_of(const EventTime& time) {
  if (!time.date) return kFirstStoryDay + *time.day * kSecondsInDay;
  if (time.side == Anchor::kBefore) return time.date->start - 1;
  return time.side == Anchor::kAt ? time.date->start
                                  : std::max(time.date->start, time.date->end - 1);
}

// Fixes an event that has a time at the date that its row shows, whatever its links say, so that
// the listed dates never go backwards. Returns whether it has such a time.
bool pin(Node& node) {
  if (!node.entry.time) return false;
  const EventTime& time = *node.entry.time;
  if (!time.date && !time.day) return false;
  node.latest = node.earliest = moment_of(time);
  if (time.date && time.side == Anchor::kAt) {
    node.entry.date = time.date;
    node.latest = std::max(node.earliest, time.date->end - 1);
  }
  node.is_pinned = true;
  return true;
}

Node node_for(const Analysis& analysis, EventRow& entry) {
  const Event& event = analysis.events[entry.event];
  Node node{.entry = entry, .is_past_perfect = entry.traits.is_past_perfect};
  if (pin(node)) return node;
  if (const auto& placed = node.entry.placed; placed && placed->rough_day && !placed->is_narrow()) {
    // A flashback over years has no day to show, but is still sorted among the story's days.
    node.earliest = node.latest = kFirstStoryDay + *placed->rough_day * kSecondsInDay;
    return node;
  }
  if (node.entry.is_redated()) {
    const Placement& placed = *node.entry.placed;
    node.earliest = placed.earliest.value_or(kEarliest);
    node.latest = placed.latest.value_or(kLatest);
    if (placed.is_narrow()) node.entry.date = Interval{node.earliest, node.latest + 1};
    return node;
  }
  std::optional<Interval> reference;
  if (const auto& calendar = analysis.reference_calendar(event)) reference = interval_of(*calendar);
  if (event.anchor == Anchor::kAt) node.entry.date = reference;
  if (analysis.reference(event) == "PRESENT_REF") reference = kTimeOfWriting;
  if (!reference) return node;
  // An event after a time is placed at that time's last second, so that it sorts before the next
  // time.
  const Moment last = std::max(reference->start, reference->end - 1);
  if (event.anchor == Anchor::kBefore) node.latest = reference->start - 1;
  if (event.anchor == Anchor::kAfter) node.earliest = last;
  if (event.anchor == Anchor::kAt) {
    node.earliest = reference->start;
    node.latest = last;
  }
  return node;
}

// Whether a link may move events. The model's guesses would shuffle a story that is told in order,
// so a guess counts only if the past perfect marks a flashback.
bool may_reorder(const Link& link, const Node& to) {
  if (link.order == Order::kEqual) return false;
  if (link.basis != Basis::kGuessed || link.sieve <= Sieve::kThen) return true;
  return link.order == Order::kAfter && to.is_past_perfect;
}

// Sets each node's `earlier`, to a part of the list that it returns.
std::vector<std::uint32_t> link_nodes(std::span<const Link> links,
                                      std::span<const std::optional<std::uint32_t>> node_of,
                                      std::vector<Node>& nodes) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  std::vector<std::uint32_t> counts(nodes.size());
  for (const Link& link : links) {
    auto first = node_of[link.from];
    auto second = node_of[link.to];
    if (!first || !second || !may_reorder(link, nodes[*second])) continue;
    if (link.order == Order::kAfter) std::swap(first, second);
    edges.emplace_back(*first, *second);
    ++counts[*second];
  }
  std::vector<std::uint32_t> all(edges.size());
  for (std::size_t id = 0, start = 0; id < nodes.size(); start += counts[id++])
    nodes[id].earlier = std::span(all).subspan(start, counts[id]);
  for (const auto& [first, second] : edges) {
    const std::span<std::uint32_t> earlier = nodes[second].earlier;
    earlier[earlier.size() - counts[second]--] = first;
  }
  for (const Node& node : nodes) std::ranges::sort(node.earlier);
  return all;
}

// Gives each node a moment to sort by: that of its reference time or, if that is only the
// document's date, the end of the last date mentioned. Its links then move it, as far as its anchor
// allows.
void place(const Analysis& analysis, std::vector<Node>& nodes) {
  const auto dated_by_text = [&](const Node& node) {
    if (node.is_pinned) return node.entry.time->side == Anchor::kAt;
    return node.entry.date &&
           (node.entry.is_redated() || analysis.events[node.entry.event].reference_time);
  };
  const auto first = std::find_if(nodes.begin(), nodes.end(), dated_by_text);
  Moment story = (first == nodes.end() ? kTimeOfWriting.start : first->earliest) - 1;
  for (std::uint32_t id = 0; id < nodes.size(); ++id) {
    Node& node = nodes[id];
    const bool bounded = node.earliest != kEarliest || node.latest != kLatest;
    Moment moment = story;
    if (node.entry.date ||
        (bounded && !node.entry.is_redated() && analysis.events[node.entry.event].reference_time)) {
      moment = node.earliest == kEarliest ? node.latest : node.earliest;
    }
    for (const std::uint32_t other : node.earlier) {
      if (other < id) moment = std::max(moment, nodes[other].moment);
    }
    moment = std::min(moment, node.ceiling);
    node.moment = node.is_pinned ? node.earliest : std::clamp(moment, node.earliest, node.latest);
    for (const std::uint32_t other : node.earlier)
      nodes[other].ceiling = std::min(nodes[other].ceiling, node.moment);
    if (dated_by_text(node)) story = node.latest;
  }
}

// Sorts by moment. Nodes with the same moment stay in reading order, except that each follows those
// that its links put before it.
std::vector<std::uint32_t> in_order(std::vector<Node>& nodes) {
  std::vector<std::pair<Moment, std::uint32_t>> by_moment;
  by_moment.reserve(nodes.size());
  for (std::uint32_t id = 0; id < nodes.size(); ++id) by_moment.emplace_back(nodes[id].moment, id);
  std::ranges::stable_sort(by_moment, {}, [](const auto& each) { return each.first; });
  std::vector<std::uint32_t> order;
  order.reserve(nodes.size());
  std::vector<bool> seen(nodes.size());
  std::vector<std::uint32_t> waiting;
  const auto visit = [&](std::uint32_t id) {
    if (seen[id]) return;
    seen[id] = true;
    waiting.push_back(id);
  };
  for (const auto& [moment, id] : by_moment) {
    for (visit(id); !waiting.empty();) {
      Node& node = nodes[waiting.back()];
      if (node.earlier.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        continue;
      }
      const std::uint32_t other = node.earlier.front();
      node.earlier = node.earlier.subspan(1);
      if (nodes[other].moment == node.moment) visit(other);
    }
  }
  return order;
}

// Sorts the listed rows that start together so that wider dates come first ("the 1900s" before
// "1900"), and equal dates are adjacent.
void group_by_date(std::span<const EventRow> entries, std::vector<std::uint32_t>& order) {
  std::vector<std::uint32_t*> slots;
  std::vector<std::uint32_t> dated;
  for (std::uint32_t& id : order) {
    if (!entries[id].is_listed() || !entries[id].time->date) continue;
    slots.push_back(&id);
    dated.push_back(id);
  }
  std::ranges::stable_sort(dated, {}, [&](std::uint32_t id) {
    const EventTime& time = *entries[id].time;
    return std::tuple(moment_of(time), -time.date->end, std::string_view(time.words));
  });
  for (std::size_t i = 0; i < slots.size(); ++i) *slots[i] = dated[i];
}

void mark_conflicts(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                    const std::vector<std::optional<std::uint32_t>>& node_of,
                    std::vector<Node>& nodes) {
  if (std::ranges::none_of(diagnostics, is_contradiction)) return;
  // Each event's word and date, by where they end.
  std::vector<std::pair<Range, Node*>> parts;
  parts.reserve(2 * nodes.size());
  for (Node& node : nodes) {
    const Event& event = analysis.events[node.entry.event];
    const auto add = [&](Range range) {
      parts.emplace_back(range, &node);
      if (node.entry.repeats) parts.emplace_back(range, &nodes[*node_of[*node.entry.repeats]]);
    };
    add(event.range);
    const auto time = node.entry.time ? node.entry.time->expression : event.own_time;
    if (time) add(analysis.times[*time].range);
  }
  const auto end_of = [](const auto& part) { return part.first.end; };
  std::ranges::stable_sort(parts, {}, end_of);
  const auto mark = [&](Range range, std::uint32_t finding) {
    for (auto at = std::ranges::upper_bound(parts, range.start, {}, end_of);
         at != parts.end() && at->first.overlaps(range); ++at) {
      std::vector<std::uint32_t>& conflicts = at->second->entry.conflicts;
      if (conflicts.empty() || conflicts.back() != finding) conflicts.push_back(finding);
    }
  };
  for (std::uint32_t n = 0; n < diagnostics.size(); ++n) {
    if (!is_contradiction(diagnostics[n])) continue;
    mark(diagnostics[n].range, n);
    for (const Related& related : diagnostics[n].related) mark(related.range, n);
  }
}

}  // namespace

bool is_contradiction(const Diagnostic& finding) {
  return finding.code.ends_with("-mismatch") || finding.code.ends_with("-conflict") ||
         is_one_of(finding.code, {"reversed-range", "invalid-date", "out-of-sequence"});
}

void Timeline::update(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics) {
  // This comes first, while `cache_` still keeps the previous parses alive.
  const std::vector<Link>& links =
      links_.update(analysis.passage, analysis.events, analysis.method);
  entries_ = all_rows(analysis, cache_);
  std::vector<Node> nodes;
  nodes.reserve(entries_.size());
  std::vector<std::optional<std::uint32_t>> node_of(analysis.events.size());
  for (EventRow& entry : entries_) {
    node_of[entry.event] = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(node_for(analysis, entry));
  }
  const std::vector<std::uint32_t> earlier = link_nodes(links, node_of, nodes);
  place(analysis, nodes);
  mark_conflicts(analysis, diagnostics, node_of, nodes);
  order_ = in_order(nodes);
  group_by_date(entries_, order_);
}

}  // namespace thence::ide
