// The part of `invalid-date` that finds an impossible date or time of day in front matter.
#include <fmt/core.h>

#include "calendar/english_names.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"

namespace thence::checks {

void check_front_matter_dates(const CheckContext& context, const Records& records,
                              Findings& findings) {
  for (const Stamp& stamp : records.stamps) {
    if (stamp.block) break;
    if (!stamp.impossible || !stamp.value.day) continue;
    CalendarTime date = date_of(stamp.value);
    // "1234-56-78" is a serial number, and "0000-00-00" is a placeholder.
    const bool has_month = date.month >= 1 && date.month <= 12;
    if (date.year < 1900 || date.year > 2100 || (!has_month && (date.month < 1 || date.day > 31)) ||
        label_has(records.label(stamp), "id|version|number|no|ref|slug|code|serial"))
      continue;
    if (exists(date)) {
      findings.add(stamp.range, "The clock runs from 00:00 to 24:00, and an hour has 60 minutes.");
    } else if (!has_month) {
      Diagnostic& found =
          findings.add(stamp.range, fmt::format("There is no month {}.", *date.month));
      std::swap(date.month, date.day);
      if (exists(date)) offer(found, change_stamp(context, stamp, date));
    } else {
      const int last = days_in_month(date.year, *date.month);
      Diagnostic& found = findings.add(
          stamp.range,
          fmt::format("{} {} has {} days.", month_name(*date.month), *date.year, last));
      if (date.day != last + 1) continue;
      date.day = last;
      offer(found, change_stamp(context, stamp, date));
      offer(found, change_stamp(context, stamp, date_at(*day_number_of(date) + 1)));
    }
  }
}

}  // namespace thence::checks
