#include <fmt/core.h>

#include <algorithm>

#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Whether the digits are counts, and not a date: "The vote split 5/4/12."
bool is_tally(const CheckContext& context, TimeId id) {
  return context.time(id).written.year->size() == 2 &&
         !is_any(context.word_before(id), "on|by|from|until|since|before|after|due|dated") &&
         find_any(
             context.parse_of(id), tokens_before(context.tokens(id).start, 4),
             "split|vote|votes|voted|ratio|ratios|score*|counts|sizes|odds|mix|record|hit|shot|"
             "batted|grades|ages|pages|numbers");
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  for (const TimeId id : context.times_in(sentence)) {
    const Time& time = context.time(id);
    if (!time.order_unsettled || !time.written.year || !time.calendar->year) continue;
    if (context.states_date_order()) return;
    const bool glossed = context.between(id, id + 1) && context.word_after(id) == "(" &&
                         context.time(id + 1).written.month &&
                         !context.time(id + 1).order_unsettled;
    if (glossed || is_tally(context, id) || is_cited(context.parse_of(id), context.tokens(id)))
      continue;
    const bool day_first = time.written.day < time.written.month;
    const int first = *(day_first ? time.calendar->day : time.calendar->month);
    const int second = *(day_first ? time.calendar->month : time.calendar->day);
    const Span digits = time.written.day->joined(*time.written.month).joined(*time.written.year);
    const Range range = context.sentence(time.sentence).range(digits);
    const std::string british = fmt::format("{} {}", first, month_name(second));
    const std::string american = fmt::format("{} {}", month_name(first), second);
    findings
        .add(range, fmt::format("This is {} to some readers and {} to others.", british, american))
        .fixes = {change_to(range, fmt::format("{} {}", british, *time.calendar->year)),
                  change_to(range, fmt::format("{}, {}", american, *time.calendar->year))};
  }
}

}  // namespace

const Check kAmbiguousDate{
    .name = "ambiguous-date",
    .severity = Severity::kInformation,
    .what = "Finds a date in digits whose day and month could be either way round.",
    .why =
        "Americans put the month first, and most others the day. It passes where another date, "
        "a weekday or a note such as DD/MM/YYYY shows the document's order.",
    .flagged = "The invoice is dated «04/11/2022».",
    .accepted = "The invoice is dated 04/11/2022 and was paid on 28/11/2022.",
    .run = run,
};

}  // namespace thence::checks
