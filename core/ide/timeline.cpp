#include "ide/timeline.h"

#include <limits>
#include <map>
#include <numeric>
#include <tuple>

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
// The days of an undated story are placed after all real dates and before the time of writing.
constexpr Moment kFirstStoryDay = kLatest / 2;

struct Node {
  TimelineEntry entry;
  Moment earliest = kEarliest;
  Moment latest = kLatest;
  Moment moment = 0;
  bool is_pinned = false;
  std::vector<std::uint32_t> earlier;  // The nodes that links put before it.
  std::vector<std::uint32_t> later;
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

Node node_for(const Analysis& analysis, EventRow row) {
  const Event& event = analysis.events[row.event];
  Node node{.entry = {std::move(row)}};
  node.entry.placed = place_event(analysis, event);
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
bool may_reorder(const Analysis& analysis, const Link& link) {
  if (link.order == Order::kEqual) return false;
  if (link.basis != Basis::kGuessed || link.sieve <= Sieve::kThen) return true;
  const Clause* clause = analysis.events[link.to].clause;
  return link.order == Order::kAfter && clause && clause->tense == Tense::kPast &&
         is_one_of(clause->aspect, {Aspect::kPerfect, Aspect::kPerfectProgressive});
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
    node.moment = node.is_pinned ? node.earliest : std::clamp(moment, node.earliest, node.latest);
    if (dated_by_text(node)) story = node.latest;
  }
}

// Sorts by moment. Nodes with the same moment stay in reading order, except that each follows those
// that its links put before it.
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

// Sorts the listed rows that start together so that wider dates come first ("the 1900s" before
// "1900"), and equal dates are adjacent.
void group_by_date(std::vector<TimelineEntry>& entries) {
  std::vector<std::size_t> slots;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].is_listed() && entries[i].time->date) slots.push_back(i);
  }
  std::vector<std::size_t> sorted = slots;
  std::ranges::stable_sort(sorted, {}, [&](std::size_t i) {
    const EventTime& time = *entries[i].time;
    return std::tuple(moment_of(time), -time.date->end, std::string_view(time.words));
  });
  std::vector<TimelineEntry> dated;
  dated.reserve(sorted.size());
  for (const std::size_t i : sorted) dated.push_back(std::move(entries[i]));
  for (std::size_t i = 0; i < slots.size(); ++i) entries[slots[i]] = std::move(dated[i]);
}

void mark_conflicts(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                    const std::vector<std::optional<std::uint32_t>>& node_of,
                    std::vector<Node>& nodes) {
  // Each event's word and date, by where they end.
  std::multimap<std::uint32_t, std::pair<Range, Node*>> parts;
  for (Node& node : nodes) {
    const Event& event = analysis.events[node.entry.event];
    const auto add = [&](Range range) {
      parts.emplace(range.end, std::pair(range, &node));
      if (node.entry.repeats)
        parts.emplace(range.end, std::pair(range, &nodes[*node_of[*node.entry.repeats]]));
    };
    add(event.range);
    const auto time = node.entry.time ? node.entry.time->expression : event.own_time;
    if (time) add(analysis.times[*time].range);
  }
  const auto mark = [&](Range range, std::uint32_t finding) {
    for (auto at = parts.upper_bound(range.start);
         at != parts.end() && at->second.first.overlaps(range); ++at) {
      std::vector<std::uint32_t>& conflicts = at->second.second->entry.conflicts;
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

std::vector<TimelineEntry> timeline_of(const Analysis& analysis,
                                       const std::vector<Diagnostic>& diagnostics) {
  std::vector<Node> nodes;
  std::vector<std::optional<std::uint32_t>> node_of(analysis.events.size());
  for (EventRow& row : all_rows(analysis)) {
    const auto told = static_cast<std::uint32_t>(nodes.size());
    node_of[row.event] = told;
    nodes.emplace_back(node_for(analysis, std::move(row))).entry.told = told;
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
  mark_conflicts(analysis, diagnostics, node_of, nodes);
  std::vector<TimelineEntry> entries = in_order(std::move(nodes));
  group_by_date(entries);
  return entries;
}

}  // namespace thence::ide
