// The parts of checks that read a whole file's records. Each is defined in a file named after its
// check.
#pragma once

#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/records/records.h"

namespace thence::checks {

// A date in front matter that does not exist.
void check_front_matter_dates(const CheckContext&, const Records&, Findings&);

// A weekday in another cell than its date, or with no year.
void check_weekdays_in_records(const CheckContext&, const Records&, Findings&);
// The part of that for a day with no month: "Friday the 25th".
void check_bare_days(const CheckContext&, const Records&, Findings&);
// Whether the stamp has a weekday but no year, and the weekday is right in the year that it
// inherits.
bool fits_inherited_year(const Records&, const Stamp&);

// Compare the end of a row with its start, and its stated length with both.
void check_ends_in_records(const CheckContext&, const Records&, Findings&);
void check_lengths_in_records(const CheckContext&, const Records&, Findings&);
// The part of that for a length that stands just before a date.
void check_lengths_in_sentences(const CheckContext&, const Records&, Findings&);

// One moment in the zones of several columns.
void check_zones_in_records(const CheckContext&, const Records&, Findings&);
// The part of that which compares a zone with the rest of the page.
void compare_zones_of_page(const CheckContext&, const Records&, Findings&);

// A past date under "Upcoming".
void check_past_plans(const CheckContext&, const Records&, Findings&);

// The parts of `out-of-sequence`.
void check_order_of_days(const CheckContext&, const Records&, Findings&);
void check_columns(const CheckContext&, const Records&, Findings&);
void check_counts(const Records&, Findings&);
void check_order_of_months(const CheckContext&, const Records&, Findings&);
void check_order_of_hours(const CheckContext&, const Records&, Findings&);

}  // namespace thence::checks
