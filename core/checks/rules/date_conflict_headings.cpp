// The part of `date-conflict` that compares the date of a heading, or of a field such as "Dates:",
// with the dates that stand under it.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/words.h"
#include "checks/rules/date_conflict.h"

namespace thence::checks {
namespace {

constexpr int kMonth = 31;

std::optional<GivenDate> given_in(const Records& records, const DocumentRow& row,
                                  std::string_view place, std::optional<int> near = std::nullopt) {
  const auto inherited = days_of(records.sections[row.section].inherited);
  return given_by(records, records.stamps_of(row), place,
                  near.value_or(inherited ? (inherited->first + inherited->last) / 2 : kSomeDay));
}

// The nearest enclosing heading that has a date. It may be the title.
const DocumentRow* heading_above(const Records& records, const DocumentRow& row) {
  for (std::uint32_t at = row.section; at != 0; at = records.sections[at].parent) {
    if (const auto own = records.sections[at].row) return &records.rows[*own];
  }
  for (const std::uint32_t title : records.titles) {
    if (const auto own = records.sections[title].row) return &records.rows[*own];
  }
  return nullptr;
}

void compare_field(const CheckContext& context, const Records& records, const DocumentRow& heading,
                   const DocumentRow& field, Findings& findings) {
  auto own = given_in(records, field, "The text");
  const auto above =
      own ? given_in(records, heading, "The heading", own->days.first) : std::nullopt;
  if (!above) return;
  if (!own->has_year())
    own = given_in(records, field, "The text", (above->days.first + above->days.last) / 2);
  const int apart = own ? own->after(*above) : 0;
  if (apart == 0 || std::abs(apart) > 2 * kDaysInYear + kMonth) return;
  // In the minutes of one day, a date field far below the heading is about some other occasion.
  constexpr std::uint32_t kNearBlocks = 6;
  if (above->date.day && field.blocks.start > heading.blocks.start + kNearBlocks) return;
  const std::string_view words = records.block(heading.blocks.start).text;
  const Stamp& first = records.stamps[field.stamps.start];
  // A bare "Date:" may be the day of writing.
  const bool is_occasion = label_has(records.label(first), "when|dates|time|times") ||
                           own->stamp->weekday || own->stamp->value.hour || first.value.hour;
  if (above->date.day) {
    if (std::abs(apart) > 1 || !own->stamp->value.hour)
      report_conflict(context, *own, *above, is_occasion && std::abs(apart) > 1, findings);
  } else if (above->date.month) {
    const bool is_far = std::abs(apart) > kMonth;
    if (is_far || (is_occasion && !looks_back(words)))
      report_conflict(context, *above, *own, is_far && is_occasion && !looks_back(words), findings);
  } else if (is_occasion && !looks_back(words) && std::abs(apart) > 2 * kMonth) {
    report_conflict(context, *above, *own, false, findings);
  }
}

// Reports the only row that lies outside `whole`, the days of its heading, if changing its month or
// year would put it inside them and in order with its neighbours.
void compare_rows(const CheckContext& context, const Records& records, const GivenDate& whole,
                  std::span<const Stamp* const> stamps, bool is_field, Findings& findings) {
  std::vector<GivenDate> dates;
  for (const Stamp* stamp : stamps) {
    const auto date =
        given_by(records, {stamp, records.range_end(*stamp) ? 2U : 1U}, "", whole.days.first);
    if (date) dates.push_back(*date);
  }
  const auto is_outside = [&](const GivenDate& date) {
    const bool lacks_year = date.has_year() && !whole.has_year();
    return !lacks_year && std::abs(date.after(whole)) > (is_field ? 0 : 1);
  };
  if (std::ranges::count_if(dates, is_outside) != 1 || dates.size() < (is_field ? 2 : 3)) return;
  const auto stray = std::ranges::find_if(dates, is_outside);
  const bool ascends =
      dates.size() < 3 || std::ranges::is_sorted(
                              stray == dates.begin() ? std::next(stray) : dates.begin(),
                              stray == dates.begin() ? dates.end() : stray, {},
                              [](const GivenDate& date) { return date.days.first; });
  for (const int edge : {whole.days.first, whole.days.last}) {
    CalendarTime corrected = date_at(edge);
    corrected.day = stray->date.day;
    const auto day = day_number_of(corrected);
    if (!day || whole.days.after({*day, *day}) != 0 || !ascends ||
        (stray != dates.begin() && *day < std::prev(stray)->days.first) ||
        (std::next(stray) != dates.end() && *day > std::next(stray)->days.first))
      continue;
    report_conflict(context, *stray, whole, is_field && std::abs(stray->after(whole)) > kMonth,
                    findings);
    return;
  }
}

// For an occasion of a few days with a heading for each day, reports the one heading that is
// outside those days.
void compare_programme(const CheckContext& context, const Records& records, Findings& findings) {
  constexpr int kLongestOccasion = 7;
  const auto start = std::ranges::find_if(
      records.stamps, [](const Stamp& stamp) { return stamp.block && stamp.has_day(); });
  if (start == records.stamps.end() || !records.range_end(*start)) return;
  const auto whole = given_by(records, {&*start, 2}, place_of(records.row_of(*start)), kSomeDay);
  const int count = whole ? whole->days.last - whole->days.first + 1 : 0;
  if (count < 2 || count > kLongestOccasion) return;
  std::vector<GivenDate> days;
  for (const DocumentRow& row : std::span(records.rows).subspan(start->row + 1)) {
    const Stamp* day = row.kind == DocumentRow::Kind::kHeading ? records.first_day(row) : nullptr;
    if (const auto own = day ? given_day(*day, "", whole->days.first) : std::nullopt)
      days.push_back(*own);
  }
  const auto is_outside = [&](const GivenDate& day) {
    return day.after(*whole) != 0 && (whole->has_year() || !day.has_year());
  };
  if (std::ssize(days) != count || std::ranges::count_if(days, is_outside) != 1) return;
  const GivenDate& stray = *std::ranges::find_if(days, is_outside);
  // A heading with words of its own, such as "Register by 1 May", is not a day of the programme.
  if (std::ranges::all_of(stems_of(records.subject(records.row_of(*stray.stamp))),
                          [](const std::string& stem) { return is_ascii_digit(stem[0]); }))
    report_conflict(context, stray, *whole, false, findings);
}

}  // namespace

void compare_with_headings(const CheckContext& context, const Records& records, DateFields fields,
                           Findings& findings) {
  if (records.has_opening()) compare_programme(context, records, findings);
  std::map<const DocumentRow*, std::vector<const DocumentRow*>> by_heading;
  for (const DocumentRow* field : fields) {
    if (const DocumentRow* heading = heading_above(records, *field))
      by_heading[heading].push_back(field);
  }
  for (const auto& [heading, under] : by_heading) {
    if (under.size() == 1) compare_field(context, records, *heading, *under[0], findings);
  }

  std::vector<const Stamp*> stamps;
  for (const DocumentRow& row : records.rows) {
    const bool is_field = std::ranges::binary_search(fields, &row);
    if (!is_field && row.kind != DocumentRow::Kind::kHeading) continue;
    stamps.clear();
    for (const DocumentRow* below = &row + 1; below <= &records.rows.back(); ++below) {
      if (below->section != row.section || (is_field && std::ranges::binary_search(fields, below)))
        break;
      const Stamp* day = records.first_day(*below);
      if (!day || below->kind == DocumentRow::Kind::kSentence) continue;
      // Only rows that open with a range of hours count under "Dates:", since deadlines are listed
      // there too.
      const Stamp& first = records.stamps[below->stamps.start];
      if (is_field ? below->group == row.group && first.has_clock() && records.leads(first) &&
                         (records.range_end(first) != nullptr)
                   : records.leads(*day))
        stamps.push_back(day);
    }
    const auto whole = stamps.empty()
                           ? std::nullopt
                           : given_in(records, row, is_field ? "The line above" : "The heading");
    if (whole && whole->date.month && whole->days.first < whole->days.last)
      compare_rows(context, records, *whole, stamps, is_field, findings);
  }
}

}  // namespace thence::checks
