// A table's column of dates in bare numbers, "4" or "9/3", which only its header shows to be dates.
// Whether the day or the month comes first is settled by the whole column.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "checks/records/stamp.h"
#include "markup/prose.h"

namespace thence::checks {

class DateColumn {
 public:
  // One that holds no dates.
  DateColumn() = default;
  // The blocks start with a cell of the column, and may run on past its table.
  explicit DateColumn(std::span<const Block>);

  std::optional<Stamp> read(const Block& cell) const;

 private:
  bool holds_dates_ = false;
  bool has_day_first_ = false;  // Some cell cannot be read otherwise.
  bool has_month_first_ = false;
};

}  // namespace thence::checks
