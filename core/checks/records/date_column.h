// Reads a table's column of dates that are bare numbers, such as "4" or "9/3". Only the header
// shows that they are dates, and the whole column decides whether the day or the month comes first.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "checks/records/stamp.h"
#include "markup/prose.h"

namespace thence::checks {

class DateColumn {
 public:
  // A column that holds no dates.
  DateColumn() = default;
  // The blocks start with a cell of the column, and may continue past the end of its table.
  explicit DateColumn(std::span<const Block>);

  std::optional<Stamp> read(const Block& cell) const;

 private:
  bool holds_dates_ = false;
  bool has_day_first_ = false;  // Some cell can only be read with the day first.
  bool has_month_first_ = false;
};

}  // namespace thence::checks
