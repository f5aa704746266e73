// The part of `out-of-sequence` for a list of months, as in a news archive, where one has the wrong
// year.
#include <algorithm>
#include <map>

#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/out_of_sequence.h"

namespace thence::checks {
namespace {

constexpr int kMonthsInYear = 12;
constexpr std::size_t kFewestRows = 4;

void check(const CheckContext& context, const Records& records, Sequence months,
           Findings& findings) {
  if (months.size() < kFewestRows) return;
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (std::size_t at = 0; at + 1 < months.size(); ++at) {
    rises += months.step_at(at) > 0 ? 1 : 0;
    falls += months.step_at(at) < 0 ? 1 : 0;
  }
  if (std::min(rises, falls) != 1 || rises == falls) return;
  months.direction = rises > falls ? 1 : -1;
  // At an end, or in a longer gap, any month would fit in some year.
  for (std::size_t at = 1; at + 1 < months.size(); ++at) {
    const int gap = months.step(months.places[at - 1], months.places[at + 1]);
    if (months.fits(at, months.places[at]) || gap < 0 || gap >= kMonthsInYear) continue;
    for (const int years : {1, -1}) {
      if (!months.fits(at, months.places[at] + years * kMonthsInYear)) continue;
      CalendarTime date = date_of(months.stamps[at]->value);
      *date.year += years;
      offer(report_order(records, months, at, false, findings),
            change_stamp(context, *months.stamps[at], date));
    }
  }
}

}  // namespace

void check_order_of_months(const CheckContext& context, const Records& records,
                           Findings& findings) {
  std::map<std::uint32_t, Sequence> lists;
  for (const DocumentRow& row : records.rows) {
    if (!records.is_in_sequence(row) || row.stamps.empty()) continue;
    const Stamp& first = records.stamps[row.stamps.start];
    if (!first.value.year || !first.value.month || first.value.day || first.impossible ||
        !records.leads(first))
      continue;
    lists[row.series].stamps.push_back(&first);
    lists[row.series].places.push_back(*first.value.year * kMonthsInYear + *first.value.month);
  }
  for (auto& [series, months] : lists) check(context, records, std::move(months), findings);
}

}  // namespace thence::checks
