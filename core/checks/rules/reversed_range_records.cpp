// The part of `reversed-range` for a start and an end that stand in two cells, in two fields, or as
// a range in a row.
#include <fmt/core.h>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/period.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/records/elapsed.h"
#include "checks/rules/file_rules.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// In minutes. A session that would be this long if it passed midnight is taken to be reversed.
constexpr int kLongestNight = 17 * 60;
// The same limit for times without "am" or "pm".
constexpr int kLongestDay = 11 * 60;
constexpr int kLongestOccasion = 6;
// In days. If several rows last longer than this, a row that lasts a year is not suspicious.
constexpr int kTermDays = 100;

Diagnostic& report(const Records& records, const Stamp& start, const Stamp& end,
                   Findings& findings) {
  Diagnostic& found =
      findings.add(end.range, fmt::format(R"(This ends before it starts: "{}" is before "{}".)",
                                          records.text(end), records.text(start)));
  found.related.push_back({start.range, "The start."});
  return found;
}

// Offers the year that puts this end just after the start, or the start just before the end.
void offer_years(const CheckContext& context, const Stamp& start, const Stamp& end,
                 Diagnostic& found) {
  const auto place = [](const Stamp& stamp) {
    return std::pair(stamp.value.month, stamp.value.day);
  };
  const int turn = place(end) < place(start) ? 1 : 0;
  CalendarTime last = date_of(end.value);
  CalendarTime first = date_of(start.value);
  if (!first.year || !last.year || (turn == 1 && *first.month - 6 < *last.month)) return;
  last.year = *start.value.year + turn;
  first.year = *end.value.year - turn;
  if (!exists(first) || !exists(last)) return;
  offer(found, change_stamp(context, end, last));
  offer(found, change_stamp(context, start, first));
}

// Reports an end whose year is probably one too high: an evening that ends a year and two hours
// after it starts.
void check_long_year(const CheckContext& context, const Stamp& start, const Stamp& end,
                     Findings& findings) {
  if (!start.day_number || !end.day_number || *end.value.year != *start.value.year + 1) return;
  const auto again = day_number_of(shifted(date_of(start.value), 1, Grain::kYear));
  const int days = *end.day_number - again.value_or(0);
  const bool is_hours = start.has_clock() && end.has_clock() &&
                        end.minute_of_day() > start.minute_of_day() && start.minute_of_day() > 0;
  if (days < 0 || days > kLongestOccasion || (days == 0 && !is_hours)) return;
  Diagnostic& found = findings.add(
      end.range,
      fmt::format("This ends just over a year after it starts. Is {} meant?", *start.value.year));
  found.related.push_back({start.range, "The start."});
  offer_years(context, start, end, make_question(found));
}

// Reports "July 18th - 10th". The grammar does not read that end as a day, because it is before the
// start.
void check_bare_end(const Records& records, const Stamp& start, Findings& findings) {
  // From late in a month a range may run into the next.
  constexpr int kLastEarlyDay = 24;
  if (!start.has_day() || start.value.day > kLastEarlyDay || start.value.year || start.value.hour ||
      !start.block || records.range_end(start))
    return;
  std::string_view rest = trim(records.text_after(start));
  const std::size_t dash = rest.starts_with("–")   ? std::string_view("–").size()
                           : rest.starts_with('-') ? 1
                                                   : 0;
  if (dash == 0 || is_ascii_digit(records.text(start).front())) return;
  rest = trim(rest.substr(dash));
  const std::size_t digits = skip_while(rest, 0, is_ascii_digit);
  if (digits == 0 || digits > 2) return;
  const int day = std::stoi(std::string(rest.substr(0, digits)));
  const std::string end = ordinal(day);
  if (day >= start.value.day || !rest.starts_with(end)) return;
  // "10th anniversary" is no day.
  const std::string_view after = rest.substr(end.size());
  if (!after.empty() && !is_among(after[0], ",.)") && !after.starts_with(" at ") &&
      !after.starts_with(" in ") && !after.starts_with(" and "))
    return;
  const Block& block = records.block(*start.block);
  const auto last = static_cast<std::uint32_t>(after.data() - block.text.data());
  make_question(findings.add(block.source_range({start.span.start, last}),
                             fmt::format(R"(This ends before it starts: "{}" is before "{}".)", end,
                                         records.text(start))));
}

}  // namespace

void check_ends_in_records(const CheckContext& context, const Records& records,
                           Findings& findings) {
  for (const Stamp& stamp : records.stamps) check_bare_end(records, stamp, findings);
  std::size_t long_ones = 0;
  for (const Timespan& timespan : records.timespans) {
    const auto elapsed = elapsed_in(records, timespan);
    if (elapsed && elapsed->days > kTermDays) ++long_ones;
  }
  for (const Timespan& timespan : records.timespans) {
    const Stamp& start = records.stamps[timespan.start];
    const Stamp& end = records.stamps[timespan.end];
    // A range that follows other words is left to the sentence check, which can tell whether the
    // dash makes a range.
    const bool is_judged =
        !timespan.is_labelled && std::ranges::any_of(records.text_before(start), is_alphanumeric);
    const auto elapsed = is_judged ? std::nullopt : elapsed_in(records, timespan);
    if (!elapsed) continue;
    if (elapsed->passes_midnight) {
      const bool closes_late = end.value.hour < 5 && start.value.hour >= 5 && !end.am_pm_unknown;
      if (closes_late ||
          *elapsed->minutes < (elapsed->is_half_day_open ? kLongestDay : kLongestNight))
        continue;
      question_unless(timespan.is_labelled && !elapsed->is_half_day_open,
                      report(records, start, end, findings));
    } else if (elapsed->minutes ? *elapsed->minutes < 0 : elapsed->days < 0) {
      // A release is built, and then announced, so its dates may be some weeks out of order.
      const bool is_release = label_has(records.label(start), "release*");
      if (is_release && elapsed->days > -kTermDays) continue;
      // "6 April" to "5 April" is a whole year.
      if (!elapsed->has_years && elapsed->days == -1) continue;
      Diagnostic& found = question_unless(timespan.is_labelled && !is_release && elapsed->has_years,
                                          report(records, start, end, findings));
      offer_years(context, start, end, found);
    } else if (long_ones == 1 && timespan.is_labelled &&
               !label_has(records.label(start), "release*")) {
      check_long_year(context, start, end, findings);
    }
  }
}

}  // namespace thence::checks
