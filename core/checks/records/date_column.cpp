#include "checks/records/date_column.h"

#include <charconv>

namespace thence::checks {
namespace {

struct Numbers {
  int first = 0;
  std::optional<int> second;
  std::uint32_t slash = 0;
};

std::optional<Numbers> numbers_in(std::string_view text) {
  const char* end = text.data() + text.size();
  Numbers numbers;
  const char* next = std::from_chars(text.data(), text.data() + text.size(), numbers.first).ptr;
  numbers.slash = static_cast<std::uint32_t>(next - text.data());
  if (next != end && *next == '/')
    next = std::from_chars(next + 1, end, numbers.second.emplace()).ptr;
  return next == end && numbers.first > 0 ? std::optional(numbers) : std::nullopt;
}

}  // namespace

DateColumn::DateColumn(std::span<const Block> blocks) : holds_dates_(true) {
  const std::uint8_t column = blocks.front().layout.column;
  for (const Block& block : blocks) {
    const bool ends_table = block.kind == BlockKind::kTableCell
                                ? block.layout.opens == Layout::Opens::kGroup
                                : !block.nested;
    if (ends_table) break;
    const auto numbers = block.layout.column == column ? numbers_in(block.text) : std::nullopt;
    if (!numbers || !numbers->second) continue;
    has_day_first_ = has_day_first_ || numbers->first > 12;
    has_month_first_ = has_month_first_ || numbers->second > 12;
  }
}

std::optional<Stamp> DateColumn::read(const Block& cell) const {
  const auto numbers = holds_dates_ ? numbers_in(cell.text) : std::nullopt;
  if (!numbers || (numbers->second && has_day_first_ == has_month_first_)) return std::nullopt;
  Stamp stamp{.span = {0, static_cast<std::uint32_t>(cell.text.size())}};
  stamp.range = cell.source_range(stamp.span);
  stamp.value.day = numbers->first;
  stamp.fields.day = {0, numbers->slash};
  if (numbers->second) {
    stamp.value.month = numbers->second;
    stamp.fields.month = {numbers->slash + 1, stamp.span.end};
    if (has_month_first_) {
      std::swap(stamp.value.day, stamp.value.month);
      std::swap(stamp.fields.day, stamp.fields.month);
    }
  }
  return exists(stamp.value) ? std::optional(stamp) : std::nullopt;
}

}  // namespace thence::checks
