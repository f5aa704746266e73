// The parts of checks that read a whole file's records. Each is defined in a file named after its
// check.
#pragma once

#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/records/records.h"

namespace thence::checks {

// A date in front matter that does not exist.
void survey_invalid_fields(const Draft&, const Records&, Findings&);

// A weekday in another cell than its date, or with no year.
void survey_weekdays(const Draft&, const Records&, Findings&);
// The part of that for a day with no month: "Friday the 25th".
void check_bare_days(const Draft&, const Records&, Findings&);
// Whether the stamp has a weekday but no year, and the weekday is right in the year that it
// inherits.
bool fits_lent_year(const Records&, const Stamp&);

// Compare the end of a row with its start, and its stated length with both.
void survey_ends(const Draft&, const Records&, Findings&);
void survey_lengths(const Draft&, const Records&, Findings&);
// The part of that for a length that stands just before a date.
void check_lengths_in_sentences(const Draft&, const Records&, Findings&);

// One moment in the zones of several columns.
void survey_zones(const Draft&, const Records&, Findings&);
// The part of that which compares a zone with the rest of the page.
void compare_zones_of_page(const Draft&, const Records&, Findings&);

// A past date under "Upcoming".
void survey_plans(const Draft&, const Records&, Findings&);

// The parts of `out-of-sequence`.
void check_order_of_days(const Draft&, const Records&, Findings&);
void check_columns(const Draft&, const Records&, Findings&);
void check_counts(const Records&, Findings&);
void check_order_of_months(const Draft&, const Records&, Findings&);
void check_order_of_hours(const Draft&, const Records&, Findings&);

}  // namespace thence::checks
