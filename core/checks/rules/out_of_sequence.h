// What the parts of `out-of-sequence` share: a series of days, months or hours that should be in
// order.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "checks/rules/file_rules.h"

namespace thence::checks {

struct Sequence {
  std::vector<const Stamp*> stamps;
  std::vector<int> places;  // Each stamp's value, in days, months or minutes.
  // The period at which values repeat: a year, a day or half a day. 0 if they do not.
  int cycle = 0;
  int direction = 1;  // -1 where the latest is first.

  std::size_t size() const { return stamps.size(); }
  // How far `to` lies beyond `from` in the series' direction. In a cycle it takes the shorter way
  // round.
  int step(int from, int to) const;
  int step_at(std::size_t at) const { return step(places[at], places[at + 1]); }
  // Whether the entries around `at` are in order once it is left out.
  bool is_ordered_without(std::size_t at) const;
  // Whether the entry `at` would lie between its neighbours if it had this value.
  bool fits(std::size_t at, int place) const;
  // The smallest and the largest step between the entries around `at`, leaving out its own two
  // steps.
  std::optional<std::pair<int, int>> steps_around(std::size_t at) const;
};

// Reports the entry `at` as out of order, with the neighbour that it contradicts as the related
// location.
Diagnostic& report_order(const Records&, const Sequence&, std::size_t at, bool is_sure, Findings&);

}  // namespace thence::checks
