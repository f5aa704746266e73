#include "checks/rules/out_of_sequence.h"

#include <fmt/core.h>

#include <algorithm>

#include "checks/registry.h"

namespace thence::checks {
namespace {

// How many entries to either side must be in order.
constexpr std::size_t kContext = 3;

void run_on_file(const CheckContext& context, const Records& records, Findings& findings) {
  check_order_of_days(context, records, findings);
  check_order_of_months(context, records, findings);
  check_columns(context, records, findings);
  check_counts(records, findings);
  check_order_of_hours(context, records, findings);
}

}  // namespace

int Sequence::step(int from, int to) const {
  const int forward = direction * (to - from);
  if (cycle == 0) return forward;
  const int ahead = (forward % cycle + cycle) % cycle;
  return ahead > cycle / 2 ? ahead - cycle : ahead;
}

bool Sequence::is_ordered_without(std::size_t at) const {
  std::optional<int> last;
  for (std::size_t next = at - std::min(at, kContext); next < std::min(size(), at + kContext + 1);
       ++next) {
    if (next == at) continue;
    if (last && step(*last, places[next]) < 0) return false;
    last = places[next];
  }
  return true;
}

bool Sequence::fits(std::size_t at, int place) const {
  return (at == 0 || step(places[at - 1], place) >= 0) &&
         (at + 1 == size() || step(place, places[at + 1]) >= 0);
}

std::optional<std::pair<int, int>> Sequence::steps_around(std::size_t at) const {
  std::optional<std::pair<int, int>> steps;
  for (std::size_t from = at - std::min(at, kContext + 1);
       from + 1 < std::min(size(), at + kContext + 2); ++from) {
    if (from == at || from + 1 == at) continue;
    const int size = step_at(from);
    steps = steps ? std::pair(std::min(steps->first, size), std::max(steps->second, size))
                  : std::pair(size, size);
  }
  return steps;
}

Diagnostic& report_order(const Records& records, const Sequence& sequence, std::size_t at,
                         bool is_sure, Findings& findings) {
  const bool is_above = at > 0 && sequence.step_at(at - 1) < 0;
  const Stamp& own = *sequence.stamps[at];
  const Stamp& other = *sequence.stamps[is_above || at + 1 == sequence.size() ? at - 1 : at + 1];
  const bool is_earlier = is_above == (sequence.direction > 0);
  Diagnostic& found = findings.add(
      own.range,
      fmt::format(R"(The {} run from {}, but "{}" is {} than "{}" {} it.)",
                  records.row_of(own).kind == DocumentRow::Kind::kHeading ? "headings" : "rows",
                  sequence.direction > 0 ? "early to late" : "late to early", records.text(own),
                  is_earlier ? "earlier" : "later", records.text(other),
                  is_above ? "above" : "below"));
  found.related.push_back({other.range, is_above ? "The one above." : "The one below."});
  return question_unless(is_sure, found);
}

const Check kOutOfSequence{
    .name = "out-of-sequence",
    .what =
        "Finds a row or a heading that breaks the order of its dated list, or overlaps the next.",
    .why =
        "The date or the hour is mistyped, or is still that of the row it was copied from. It is a "
        "warning if changing the year, or swapping am and pm, would restore the order. Otherwise "
        "it is a question, as are two sessions at once in one room. Lists in no order, parallel "
        "tracks, sessions that pass midnight and a patch to an older release all pass.",
    .flagged = "- 2024-11-19 Chess\n- 2024-12-17 Supper\n- «2024-01-07» Repairs\n- 2025-01-21 Film",
    .accepted = "- 21:00 Doors\n- 22:30 Band\n- 00:15 Disco\n- 02:00 Close",
    .run_on_file = run_on_file,
};

}  // namespace thence::checks
