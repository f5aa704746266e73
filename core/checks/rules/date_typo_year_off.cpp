// Last year's number on today's date: the slip of every January, and of every page that is copied
// from last year's.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "calendar/period.h"
#include "checks/fixes/rewrite.h"
#include "checks/fixes/rewrite_stamp.h"
#include "checks/rules/surveys.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// How near to the day of writing the mended date must be, behind it and ahead.
constexpr int kLately = 7;
constexpr int kSoon = 45;
// Another date this near shows that the text does tell of that time.
constexpr int kCompany = 90;

// Only what is told as still to come, or with no tense, may be a slip for a day ahead.
bool may_be_ahead(const Draft& draft, const Records& records, const Stamp& stamp) {
  if (!stamp.time) return false;
  const Parse& parse = draft.parse_of(*stamp.time);
  const auto clause = parse.words[draft.role(*stamp.time).head].clause;
  const Tense tense = clause ? parse.governing_tense(*clause) : Tense::kNone;
  if (tense == Tense::kPast || (clause && parse.clauses[*clause].aspect == Aspect::kPerfect))
    return false;
  return tense == Tense::kFuture ||
         label_has(records.subject(records.row_of(stamp)), "deadline|due|when|until|by");
}

// "A year ago today", "the 2023 edition".
bool compares_years(const Records& records, const Stamp& stamp) {
  const Row& row = records.row_of(stamp);
  return std::ranges::any_of(records.stamps_of(row), &Stamp::is_year) ||
         (stamp.block &&
          label_has(records.subject(row),
                    "year|years|annual*|anniversar*|birthday|born|since|last|previous*|"
                    "first|months|expir*|valid|end*|renew*"));
}

}  // namespace

void survey_years_off(const Draft& draft, const Records& records, Findings& findings) {
  const auto today = records.date.value ? day_number_of(*records.date.value) : std::nullopt;
  if (!today) return;
  std::vector<int> all;
  for (const Stamp& stamp : records.stamps) {
    if (!stamp.day_number || stamp.ends_range) continue;
    const int apart = *stamp.day_number - *today;
    if (std::abs(apart) < kDaysInYear - kSoon - 1 || std::abs(apart) > kDaysInYear + kLately + 1)
      continue;
    const int years = apart < 0 ? 1 : -1;
    const CalendarTime meant = shifted(date_of(stamp.value), years, Grain::kYear);
    const int ahead = *day_number_of(meant) - *today;
    const Row& row = records.row_of(stamp);
    const bool dates_page = records.metadata_date == &stamp - records.stamps.data() ||
                            row.kind == Row::Kind::kHeading ||
                            (row.kind != Row::Kind::kSentence &&
                             label_has(records.label(stamp), "date|updated|modified|lastmod") &&
                             role_of_label(records.label(stamp)).kind != FieldRole::Kind::kEnd);
    // A term often ends a year from today.
    const bool is_near = years < 0 ? dates_page && std::abs(ahead) <= 1
                                   : std::abs(ahead) <= kLately ||
                                         (ahead > 0 && may_be_ahead(draft, records, stamp));
    if (!is_near || (stamp.weekday && weekday_of(stamp.value) == stamp.weekday) ||
        compares_years(records, stamp))
      continue;
    if (all.empty()) {
      for (const Stamp& each : records.stamps) {
        const auto days = each.value.month && !each.ends_range ? days_of(each.value) : std::nullopt;
        if (days) all.push_back(days->first);
      }
      std::ranges::sort(all);
      all.erase(std::ranges::unique(all).begin(), all.end());
    }
    if (std::ranges::upper_bound(all, *stamp.day_number + kCompany) -
            std::ranges::lower_bound(all, *stamp.day_number - kCompany) >
        1)
      continue;
    Diagnostic& found = findings.add(
        stamp.range, fmt::format("This is {}a year {} the day of writing, {}. Is {} meant?",
                                 ahead == 0 ? "" : "about ", years > 0 ? "before" : "after",
                                 date_in_words(date_at(*today)), *meant.year));
    if (records.date.range) found.related.push_back({*records.date.range, "The document's date."});
    offer(question_unless(false, found), change_stamp(draft, stamp, meant));
  }
}

}  // namespace thence::checks
