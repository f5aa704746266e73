// The part of `out-of-sequence` for two columns of dates with a constant gap: each term lasts two
// weeks, or ends on the day that the next starts. Real tables have many exceptions, so a date is
// reported only if all the other rows keep the pattern, and it would too in another month or year.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "calendar/english_names.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/out_of_sequence.h"

namespace thence::checks {
namespace {

constexpr std::size_t kMostColumns = 6;
constexpr std::size_t kFewestPairs = 3;
constexpr std::size_t kFewestInOrder = 5;
// Gaps of the same number of months differ by this many days.
constexpr int kSpread = 3;
// A longer gap in days is set by a policy, which may change from row to row.
constexpr int kLongestGap = 62;
// A row that misses the pattern by no more than this many days is only late.
constexpr int kLate = 7;

// One date for each row of a table. Null where a row has none.
using Column = std::vector<const Stamp*>;

struct Pair {
  const Stamp* from = nullptr;
  const Stamp* to = nullptr;

  int gap() const { return *to->day_number - *from->day_number; }
};

// The stamp's date corrected to lie within `days`, by changing its month or its year or by swapping
// its day and month.
std::optional<CalendarTime> corrected(const Stamp& stamp, Days days) {
  const CalendarTime& own = stamp.value;
  for (int day = days.first; day <= days.last; ++day) {
    const CalendarTime date = date_at(day);
    const bool is_swapped = date.year == own.year && date.day == own.month && date.month == own.day;
    const int changes = (date.year != own.year) + (date.month != own.month) + (date.day != own.day);
    if (is_swapped || (changes == 1 && date.day == own.day)) return date;
  }
  return std::nullopt;
}

void compare(const CheckContext& context, std::vector<Pair> pairs, bool are_in_one_row,
             Findings& findings) {
  if (pairs.size() < kFewestPairs) return;
  std::ranges::sort(pairs, {}, &Pair::gap);
  const bool is_least =
      pairs[1].gap() - pairs[0].gap() > pairs.back().gap() - pairs[pairs.size() - 2].gap();
  const Pair odd = is_least ? pairs.front() : pairs.back();
  const auto others = std::span(pairs).subspan(is_least ? 1 : 0, pairs.size() - 1);
  const Days gaps{others.front().gap(), others.back().gap()};
  // Two dates in the opposite order to the other rows' need less evidence.
  const bool is_reversed = are_in_one_row && (is_least ? odd.gap() < 0 && gaps.first > 0
                                                       : odd.gap() > 0 && gaps.last < 0);
  if ((!is_reversed && pairs.size() < kFewestInOrder) ||
      gaps.last - gaps.first > (is_reversed ? kLate : kSpread) ||
      std::abs(gaps.first) > kLongestGap ||
      std::abs(Days{odd.gap(), odd.gap()}.after(gaps)) <= kLate)
    return;
  const int from = *odd.from->day_number;
  const int to = *odd.to->day_number;
  const auto end = corrected(*odd.to, {from + gaps.first, from + gaps.last});
  const auto start = corrected(*odd.from, {to - gaps.last, to - gaps.first});
  if (!end && !start) return;
  const int usual = others[others.size() / 2].gap();
  Diagnostic& found = findings.add(
      (end ? odd.to : odd.from)->range,
      fmt::format("In the other rows these two dates are {}. Is {} meant?",
                  usual == 0 ? "the same"
                             : fmt::format("{}{} apart", gaps.first == gaps.last ? "" : "about ",
                                           describe(Period{std::abs(usual), Grain::kDay})),
                  date_in_words(end ? *end : *start)));
  found.related.push_back({(end ? odd.from : odd.to)->range, "The other date."});
  make_question(found);
  if (end) offer(found, change_stamp(context, *odd.to, *end));
  if (start) offer(found, change_stamp(context, *odd.from, *start));
}

std::vector<Column> columns_of(const Records& records, std::span<const DocumentRow* const> rows) {
  std::vector<std::pair<int, std::string_view>> names;
  std::vector<Column> columns;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    for (const Stamp& stamp : records.stamps_of(*rows[at])) {
      if (!stamp.day_number) continue;
      // The two ends of a range count as two columns.
      const int place = stamp.block ? records.block(*stamp.block).layout.column : 0;
      const std::pair name(2 * place + (stamp.ends_range ? 1 : 0),
                           records.analysis->text(stamp.key));
      const auto number = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      if (number == kMostColumns) continue;
      if (number == names.size()) {
        names.push_back(name);
        columns.emplace_back(rows.size());
      }
      if (!columns[number][at]) columns[number][at] = &stamp;
    }
  }
  return columns;
}

std::vector<Pair> pairs_of(const Column& from, const Column& to, std::size_t rows_apart) {
  std::vector<Pair> pairs;
  for (std::size_t row = 0; row + rows_apart < to.size(); ++row) {
    if (from[row] && to[row + rows_apart]) pairs.push_back({from[row], to[row + rows_apart]});
  }
  return pairs;
}

}  // namespace

void check_columns(const CheckContext& context, const Records& records, Findings& findings) {
  std::map<std::uint32_t, std::vector<const DocumentRow*>> tables;
  for (const DocumentRow& row : records.rows) {
    if (records.is_in_sequence(row)) tables[row.series].push_back(&row);
  }
  for (const auto& [series, rows] : tables) {
    const std::vector<Column> columns = columns_of(records, rows);
    for (const Column& from : columns) {
      for (const Column& to : columns) {
        if (&from < &to) compare(context, pairs_of(from, to, 0), true, findings);
        if (&from != &to) compare(context, pairs_of(from, to, 1), false, findings);
      }
    }
  }
}

}  // namespace thence::checks
