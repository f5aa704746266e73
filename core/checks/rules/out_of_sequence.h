// What the parts of `out-of-sequence` share: a series of days or of hours that should be in order.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "checks/rules/surveys.h"

namespace thence::checks {

struct Sequence {
  std::vector<const Stamp*> stamps;
  std::vector<int> places;  // For each, in days or minutes.
  int cycle = 0;            // After which places come round again: a year, a day, half a day. Or 0.
  int direction = 1;        // -1 where the latest is first.

  std::size_t size() const { return stamps.size(); }
  // How far the second lies beyond the first, in the series' direction and the shorter way round.
  int step(int from, int to) const;
  int step_at(std::size_t at) const { return step(places[at], places[at + 1]); }
  // Whether the places around this one are in order without it.
  bool is_ordered_without(std::size_t at) const;
  // Whether this place would lie between its neighbours.
  bool fits(std::size_t at, int place) const;
  // The least and the greatest step between the places around this one, without it.
  std::optional<std::pair<int, int>> steps_around(std::size_t at) const;
};

// "This is before the row above it, 5 March", with that row as the related place.
Diagnostic& report_order(const Records&, const Sequence&, std::size_t at, bool is_sure, Findings&);

}  // namespace thence::checks
