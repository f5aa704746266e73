// The part of `out-of-sequence` for a schedule that numbers its weeks or days, and so gives each
// date twice: "Week 3" and "19 May". Each row implies the day on which the count starts, and a row
// that disagrees with its neighbours is reported.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "checks/rules/out_of_sequence.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

constexpr std::size_t kLongestCell = 120;
// How many rows to either side are compared.
constexpr std::size_t kReach = 3;

struct Counted {
  const Stamp* day = nullptr;
  Range range;  // Of the number.
  int number = 0;
  int day_number = 0;
  int origin = 0;  // The day on which week 0 or day 0 would fall.
};

// The number that follows the word `unit` in a row, or stands in a column with that header. Nothing
// if it starts a range.
std::optional<Counted> number_in(const Records& records, const DocumentRow& row,
                                 std::string_view unit) {
  for (std::uint32_t cell = row.blocks.start; cell < row.blocks.end; ++cell) {
    const Block& block = records.block(cell);
    const Span span = row.kind == DocumentRow::Kind::kCells
                          ? Span{0, static_cast<std::uint32_t>(block.text.size())}
                          : row.span;
    const std::string_view text = slice(block.text, span).substr(0, kLongestCell);
    const std::string_view header = records.header(row, cell);
    const auto found = std::ranges::search(text, unit, {}, [](char c) { return ascii_lower(c); });
    const std::size_t word = found.empty() ? std::string::npos : found.begin() - text.begin();
    const bool is_bare = header.size() == unit.size() && lower_case(header) == unit;
    if (word == std::string::npos ? !is_bare : is_ascii_letter(char_at(text, word - 1))) continue;
    const std::size_t start =
        word == std::string::npos ? 0 : skip_any(text, word + unit.size(), " ");
    const std::size_t end = skip_while(text, start, is_ascii_digit);
    const std::size_t next = skip_any(text, end, " -–/&,");
    const bool is_day = records.first_day(row)->block == cell &&
                        records.first_day(row)->span.contains(span.start + start);
    if (end == start || end - start > 2 || is_day || is_alphanumeric(char_at(text, end)) ||
        (char_at(text, end) == '.' && is_ascii_digit(char_at(text, end + 1))) ||
        (next == end + 1 && is_ascii_digit(char_at(text, next)) && text[end] != ' '))
      continue;
    Counted counted{.range = block.source_range({static_cast<std::uint32_t>(span.start + start),
                                                 static_cast<std::uint32_t>(span.start + end)})};
    std::from_chars(text.data() + start, text.data() + end, counted.number);
    return counted;
  }
  return std::nullopt;
}

// The range of the origins of the rows around `at`, if there are enough of them and they agree.
std::optional<Days> origins_around(std::span<const Counted> rows, std::size_t at, int days) {
  const std::size_t first = at - std::min(at, kReach);
  const std::size_t end = std::min(rows.size(), at + kReach + 1);
  std::optional<Days> origins;
  for (std::size_t other = first; other < end; ++other) {
    const int origin = rows[other].origin;
    if (other == at) continue;
    origins = origins ? Days{std::min(origins->first, origin), std::max(origins->last, origin)}
                      : Days{origin, origin};
  }
  // Numbered days are few and exact, so one other row is enough.
  const bool are_enough = end - first > (days == 1 ? 1 : kReach);
  return are_enough && origins->last - origins->first < days ? origins : std::nullopt;
}

// Whether a break in the schedule, which delays all the rows after it, may explain an offset in the
// first or last row. An offset of exactly a month is more likely a typo.
bool may_adjoin_break(std::span<const Counted> rows, std::size_t at, int off) {
  const bool is_last = at + 1 == rows.size();
  if (is_last ? off < 0 : at > 0 || off > 0) return false;
  const Stamp& day = *rows[at].day;
  return rows.size() < 3 || date_at(rows[at].day_number - off).day != day.value.day;
}

void check_count(const Records& records, std::span<const Counted> rows, std::string_view unit,
                 int days, Findings& findings) {
  // Of only two rows, the second is reported.
  for (std::size_t at = rows.size() == 2 ? 1 : 0; at < rows.size(); ++at) {
    const Counted& own = rows[at];
    const auto origins = origins_around(rows, at, days);
    if (!origins ||
        std::max(origins->last, own.origin) - std::min(origins->first, own.origin) < days ||
        may_adjoin_break(rows, at, Days{own.origin, own.origin}.after(*origins)))
      continue;
    const Counted& other = rows[at == 0 ? 1 : at - 1];
    Diagnostic& found =
        findings.add(own.day->range, fmt::format(R"(If "{}" is in {} {}, "{}" is not in {} {}.)",
                                                 records.text(*other.day), unit, other.number,
                                                 records.text(*own.day), unit, own.number));
    found.related.push_back({own.range, "Its number."});
    make_question(found);
  }
}

}  // namespace

void check_counts(const Records& records, Findings& findings) {
  for (const auto& [unit, days] : {std::pair<std::string_view, int>("week", 7), {"day", 1}}) {
    std::map<std::uint32_t, std::vector<Counted>> lists;
    for (const DocumentRow& row : records.rows) {
      const Stamp* day = records.is_in_sequence(row) ? records.first_day(row) : nullptr;
      auto counted = day && day->block ? number_in(records, row, unit) : std::nullopt;
      if (!counted) continue;
      std::vector<Counted>& list = lists[row.series];
      CalendarTime date = records.completed(*day);
      if (!day->value.year && (!date.year || !list.empty()))
        date = in_year_nearest(date, list.empty() ? kSomeDay : list.back().day_number);
      const auto number = day_number_of(date);
      if (!number) continue;
      counted->day = day;
      counted->day_number = *number;
      counted->origin = *number - days * counted->number;
      list.push_back(*counted);
    }
    for (const auto& [series, rows] : lists) check_count(records, rows, unit, days, findings);
  }
}

}  // namespace thence::checks
