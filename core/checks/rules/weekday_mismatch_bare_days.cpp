// The part of `weekday-mismatch` for a day with no month, such as "Friday the 25th". In a dated
// text that has named no other period, it must be right in the month of writing or in an adjacent
// month.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "calendar/english_names.h"
#include "calendar/period.h"
#include "checks/assertion.h"
#include "checks/rules/file_rules.h"

namespace thence::checks {

void check_bare_days(const CheckContext& context, const Records& records, Findings& findings) {
  const std::optional<CalendarTime>& today = records.date.value;
  if (!today || !day_number_of(*today) || records.date.source == DateSource::kAssumed) return;
  const CalendarTime month = coarsened(*today, Grain::kMonth);
  for (const Stamp& stamp : records.stamps) {
    const auto is_same_month = [&](const CalendarTime& each) {
      return each.year == stamp.value.year.value_or(*each.year) && each.month == stamp.value.month;
    };
    const std::array months{shifted(month, -1, Grain::kMonth), month,
                            shifted(month, 1, Grain::kMonth)};
    if (stamp.value.month ? std::ranges::none_of(months, is_same_month)
                          : stamp.value.year.value_or(*today->year) != today->year)
      return;
    // "Friday the 13th" is a set phrase.
    if (!stamp.weekday || !stamp.value.day || stamp.value.month || !stamp.time ||
        (stamp.weekday == Weekday::kFriday && stamp.value.day == 13) ||
        is_quoted(context, *stamp.time))
      continue;
    const auto fits = [&](const CalendarTime& each) {
      const CalendarTime day{.year = each.year, .month = each.month, .day = stamp.value.day};
      return exists(day) && weekday_of(day) == stamp.weekday;
    };
    if (std::ranges::any_of(months, fits)) continue;
    Diagnostic& found = findings.add(
        stamp.range,
        fmt::format("The {} is not a {} in {}, nor in the month before or after.",
                    ordinal(*stamp.value.day), name(*stamp.weekday), date_in_words(month)));
    if (records.date.range) found.related.push_back({*records.date.range, "The day of writing."});
    make_question(found);
  }
}

}  // namespace thence::checks
