#include "checks/date_legend.h"

#include <algorithm>
#include <array>
#include <utility>

#include "text/sentence.h"

namespace thence::checks {
namespace {

constexpr std::uint32_t kLongestLegend = 32;
constexpr std::uint32_t kStride = 2048;

constexpr auto kLegends = std::to_array<std::string_view>(
    {"dd/mm",      "mm/dd",           "dd-mm-y",        "mm-dd-y",         "d/m/y",
     "m/d/y",      "day/month",       "month/day",      "day first",       "month first",
     "day-first",  "month-first",     "day-month",      "month-day",       " us format",
     " uk format", "american format", "british format", "european format", "date format"});

// A range of the source that contains a legend, if one starts within `range`.
std::optional<Range> find_legend(std::string_view source, Range range) {
  for (std::uint32_t start = range.start; start < range.end; start += kStride) {
    const std::string_view text =
        source.substr(start, std::min(kStride, range.end - start) + kLongestLegend);
    const std::string folded = fold(text);
    if (std::ranges::any_of(kLegends, [&](std::string_view legend) {
          return folded.find(legend) != std::string::npos;
        })) {
      return Range{start, start + static_cast<std::uint32_t>(text.size())};
    }
  }
  return std::nullopt;
}

std::optional<Range> find_legend(std::string_view source) {
  return find_legend(source, {0, static_cast<std::uint32_t>(source.size())});
}

}  // namespace

bool DateLegend::is_in(std::string_view source) {
  if (!std::exchange(searched_, true)) found_ = find_legend(source);
  return found_.has_value();
}

bool DateLegend::update(std::string_view source, Splice bytes) {
  if (!searched_) return false;
  const auto near_edit = [&] {
    return find_legend(source,
                       {bytes.start - std::min(bytes.start, kLongestLegend), bytes.new_end});
  };
  if (!found_) return (found_ = near_edit()).has_value();
  if (found_->end <= bytes.start || found_->start >= bytes.old_end) {
    bytes.move(*found_);
    return false;
  }
  found_ = find_legend(source, {std::min(found_->start, bytes.start),
                                bytes.moved(std::max(found_->end, bytes.old_end))});
  if (!found_) found_ = find_legend(source);
  return !found_;
}

}  // namespace thence::checks
