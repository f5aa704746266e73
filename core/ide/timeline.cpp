#include "ide/timeline.h"

#include <limits>
#include <map>
#include <numeric>

#include "base/words.h"
#include "discourse/order.h"

namespace thence::ide {
namespace {

// Seconds, as in Interval.
using Moment = std::int64_t;

constexpr Moment kEarliest = std::numeric_limits<Moment>::min();
constexpr Moment kLatest = std::numeric_limits<Moment>::max();
// An undated document is taken to be written after every date that it gives.
constexpr Interval kTimeOfWriting{kLatest - kSecondsInDay, kLatest};

struct Node {
  TimelineEntry entry;
  Moment earliest = kEarliest;
  Moment latest = kLatest;
  Moment moment = 0;
  std::vector<std::uint32_t> earlier;  // The nodes that links put before it.
  std::vector<std::uint32_t> later;
};

bool belongs(const Event& event) {
  return event.anchor != Anchor::kNone &&
         (event.own_time || (event.clause && event.clause->finite));
}

Node node_for(const Analysis& analysis, const Event& event) {
  Node node;
  node.entry.placed = place_event(analysis, event);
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
  // A time's last second is kept for what comes just after it, and just before the next.
  const Moment last = std::max(reference->start, reference->end - 1);
  if (event.anchor == Anchor::kBefore) node.latest = reference->start - 1;
  if (event.anchor == Anchor::kAfter) node.earliest = last;
  if (event.anchor == Anchor::kAt) {
    node.earliest = reference->start;
    node.latest = last;
  }
  return node;
}

// A model's guesses about pairs would shuffle a story that is told in order. Only the past perfect
// makes one good enough to show as a flashback.
bool may_reorder(const Analysis& analysis, const Link& link) {
  if (link.order == Order::kEqual) return false;
  if (link.basis != Basis::kGuessed || link.sieve <= Sieve::kThen) return true;
  const Clause* clause = analysis.events[link.to].clause;
  return link.order == Order::kAfter && clause && clause->tense == Tense::kPast &&
         is_one_of(clause->aspect, {Aspect::kPerfect, Aspect::kPerfectProgressive});
}

// Gives each node a moment: beside its reference time or, if that is only the document's date, just
// after the last date told. Its links then move it, as far as its anchor allows.
void place(const Analysis& analysis, std::vector<Node>& nodes) {
  const auto dated_by_text = [&](const Node& node) {
    return node.entry.date &&
           (node.entry.is_redated() || analysis.events[node.entry.event].reference_time);
  };
  const auto first = std::find_if(nodes.begin(), nodes.end(), dated_by_text);
  Moment story = (first == nodes.end() ? kTimeOfWriting.start : first->earliest) - 1;
  for (Node& node : nodes) {
    const bool bounded = node.earliest != kEarliest || node.latest != kLatest;
    Moment moment = story;
    if (node.entry.date ||
        (bounded && !node.entry.is_redated() && analysis.events[node.entry.event].reference_time)) {
      moment = node.earliest == kEarliest ? node.latest : node.earliest;
    }
    for (const std::uint32_t other : node.earlier) {
      if (other < node.entry.told) moment = std::max(moment, nodes[other].moment);
    }
    for (const std::uint32_t other : node.later) {
      if (other < node.entry.told) moment = std::min(moment, nodes[other].moment);
    }
    node.moment = std::clamp(moment, node.earliest, node.latest);
    if (dated_by_text(node)) story = node.latest;
  }
}

// By moment, and within one as told, save that a node waits for those linked before it.
std::vector<TimelineEntry> in_order(std::vector<Node> nodes) {
  std::vector<std::uint32_t> by_moment(nodes.size());
  std::iota(by_moment.begin(), by_moment.end(), 0);
  std::stable_sort(by_moment.begin(), by_moment.end(), [&](std::uint32_t a, std::uint32_t b) {
    return nodes[a].moment < nodes[b].moment;
  });
  std::vector<TimelineEntry> entries;
  std::vector<bool> seen(nodes.size());
  std::vector<std::uint32_t> waiting;
  const auto visit = [&](std::uint32_t id) {
    if (seen[id]) return;
    seen[id] = true;
    std::sort(nodes[id].earlier.rbegin(), nodes[id].earlier.rend());
    waiting.push_back(id);
  };
  for (const std::uint32_t id : by_moment) {
    for (visit(id); !waiting.empty();) {
      Node& node = nodes[waiting.back()];
      if (node.earlier.empty()) {
        entries.push_back(std::move(node.entry));
        waiting.pop_back();
        continue;
      }
      const std::uint32_t other = node.earlier.back();
      node.earlier.pop_back();
      if (nodes[other].moment == node.moment) visit(other);
    }
  }
  return entries;
}

bool is_contradiction(std::string_view code) {
  return code.ends_with("-mismatch") ||
         is_one_of(code, {"order-conflict", "reversed-range", "invalid-date"});
}

void mark_conflicts(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                    std::vector<Node>& nodes) {
  // Each event's word and date, by where they end.
  std::multimap<std::uint32_t, std::pair<Range, Node*>> parts;
  for (Node& node : nodes) {
    const Event& event = analysis.events[node.entry.event];
    const auto add = [&](Range range) { parts.emplace(range.end, std::pair(range, &node)); };
    add(event.range);
    if (event.own_time) add(analysis.times[*event.own_time].range);
  }
  const auto mark = [&](Range range, const std::string& message) {
    for (auto at = parts.upper_bound(range.start);
         at != parts.end() && at->second.first.overlaps(range); ++at) {
      std::vector<std::string>& conflicts = at->second.second->entry.conflicts;
      if (conflicts.empty() || conflicts.back() != message) conflicts.push_back(message);
    }
  };
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!is_contradiction(diagnostic.code)) continue;
    mark(diagnostic.range, diagnostic.message);
    for (const Related& related : diagnostic.related) mark(related.range, diagnostic.message);
  }
}

}  // namespace

std::vector<TimelineEntry> timeline_of(const Analysis& analysis,
                                       const std::vector<Diagnostic>& diagnostics) {
  std::vector<Node> nodes;
  std::vector<std::optional<std::uint32_t>> node_of(analysis.events.size());
  for (EventId id = 0; id < analysis.events.size(); ++id) {
    if (!belongs(analysis.events[id])) continue;
    node_of[id] = static_cast<std::uint32_t>(nodes.size());
    Node& node = nodes.emplace_back(node_for(analysis, analysis.events[id]));
    node.entry.event = id;
    node.entry.told = *node_of[id];
  }
  for (const Link& link : order_events(analysis.passage, analysis.events, analysis.method)) {
    auto first = node_of[link.from];
    auto second = node_of[link.to];
    if (!first || !second || !may_reorder(analysis, link)) continue;
    if (link.order == Order::kAfter) std::swap(first, second);
    nodes[*second].earlier.push_back(*first);
    nodes[*first].later.push_back(*second);
  }
  place(analysis, nodes);
  mark_conflicts(analysis, diagnostics, nodes);
  return in_order(std::move(nodes));
}

}  // namespace thence::ide
