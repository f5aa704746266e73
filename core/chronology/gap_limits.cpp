#include "chronology/gap_limits.h"

#include <algorithm>

#include "chronology/windows.h"
#include "facts/measure.h"

namespace thence {

std::int64_t cycle_of(const FactGraph& graph, const Time* time) {
  if (!time || step_in(time->meaning())) return 0;
  const auto date = firm_date(graph.passage().times(),
                              static_cast<TimeId>(time - graph.passage().times().data()));
  if (!date || date->year) return 0;
  const int days = date->month ? 365 : date->day ? 28 : date->weekday ? 7 : 1;
  return days * kSecondsInDay / (days == 1 && time->meaning().am_pm_unknown ? 2 : 1);
}

void add_unless_far(FactGraph& graph, PlacedPoint from, PlacedPoint to, Extent gap,
                    Confidence confidence) {
  graph.add(from, to, gap, confidence);
  const Extent cycle = within_one_cycle(graph, from, to, {gap.unit, 1, kUnbounded});
  const std::int64_t longest = std::min(gap.most, kUnbounded / kWidestSlip) * kWidestSlip;
  if (cycle.most == kUnbounded) {
    graph.add_alternative(from, to, {gap.unit, -kUnbounded, gap.least / kWidestSlip});
    graph.add_alternative(from, to, {gap.unit, longest, kUnbounded});
  } else if (longest < cycle.most) {
    // A time without its day or year recurs, so the alternative must stop short of the next cycle.
    graph.add_alternative(from, to, {gap.unit, longest, cycle.most});
  }
}

Extent within_one_cycle(const FactGraph& graph, PlacedPoint from, PlacedPoint to, Extent gap) {
  if (gap.most < kUnbounded && gap.least > -kUnbounded) return gap;
  const Time* a = graph.date_of(from);
  const Time* b = graph.date_of(to);
  // A funeral with no year is in the year of the death.
  if (!a && from.point.kind == Point::Kind::kDeath) a = b;
  if (!a || !b) return gap;
  // Use the cycle of the date that is written second. If that has a year and stands in a later
  // sentence, any amount of time may have passed.
  std::int64_t cycle = cycle_of(graph, std::max(a, b));
  if (cycle == 0 && a->sentence == b->sentence) cycle = cycle_of(graph, std::min(a, b));
  const bool is_order = gap.least == 0 || gap.most == 0;
  // Weekdays and days of the month recur too soon for an order between them to be checked.
  if (cycle == 0 || (is_order && cycle > kSecondsInDay && cycle < 365 * kSecondsInDay)) return gap;
  const bool has_next_day =
      cycle <= kSecondsInDay && graph.time_count(b->sentence) > 1 &&
      std::ranges::any_of(graph.facts(b->sentence).facts, [](const Fact& fact) {
        return fact.kind == Fact::Kind::kStep && fact.gap.least > 0;
      });
  if (has_next_day) return gap;
  const std::int64_t seconds = is_order ? cycle - cycle / (cycle <= kSecondsInDay ? 8 : 12) : cycle;
  const std::int64_t limit = unit_number(gap.unit, seconds) - unit_number(gap.unit, 0);
  return {gap.unit, std::max(gap.least, -limit), std::max(gap.least, std::min(gap.most, limit))};
}

}  // namespace thence
