// Finds how to make one timeline from the one before. An edit shifts the ids and places of all
// later rows, so those shifts are described once, and only a row that differs in another way is
// sent again. Each old row is shifted and compared with the new one before it is reused, so a poor
// match of rows costs bytes but is never wrong. docs/timeline.md has the format.
#pragma once

#include <cstdint>
#include <vector>

#include "timeline/data.h"

namespace thence {

// What is added to the numbers of a row.
struct RowShift {
  std::int64_t told = 0;
  std::int64_t start = 0;
  std::int64_t line = 0;
  std::int64_t column = 0;
  std::int64_t character = 0;

  friend bool operator==(const RowShift&, const RowShift&) = default;
};

// A shift for the old items whose number is at least `from`, up to the next step's.
template <typename Shift>
struct ShiftStep {
  std::uint32_t from = 0;
  Shift by{};
};

using IdShifts = std::vector<ShiftStep<std::int64_t>>;

// A part of the new list: a run of the old list, or else one item of the new timeline.
struct ListPart {
  std::uint32_t start = 0;  // A position in the old list, or an index into `rows` or `people`.
  std::uint32_t count = 0;  // Of old items. It is zero for a new one.
};

struct TimelineChanges {
  IdShifts event_ids;  // These three are by index, from 0.
  IdShifts record_ids;
  IdShifts person_ids;
  std::vector<ShiftStep<RowShift>> moves;  // By `told`.
  std::vector<ListPart> events;
  std::vector<ListPart> people;
};

// The two must have the same files, and all their rows in `order`.
TimelineChanges changes_between(const TimelineData& before, const TimelineData& after);

}  // namespace thence
