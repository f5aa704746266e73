// A list says by its heading what a sentence says by its tense.
#include <fmt/core.h>

#include "base/words.h"
#include "calendar/period.h"
#include "checks/fixes/rewrite.h"
#include "checks/fixes/rewrite_stamp.h"
#include "checks/rules/surveys.h"

namespace thence::checks {
namespace {

// A page is not brought up to date the day after.
constexpr int kGrace = 30;
constexpr std::size_t kLongestLabel = 40;

bool looks_ahead(std::string_view label) {
  return label.size() <= kLongestLabel &&
         label_has(label, "upcoming|coming|forthcoming|planned|expected|next|future") &&
         !label_has(label, "past|previous*|original*|was|were|actual|steps|and");
}

}  // namespace

void survey_plans(const Draft& draft, const Records& records, Findings& findings) {
  std::optional<std::uint32_t> asked;  // One question is enough for a list.
  for (const Row& row : records.rows) {
    if (row.series == asked ||
        !is_one_of(row.kind, {Row::Kind::kItem, Row::Kind::kCells, Row::Kind::kLine}))
      continue;
    const Stamp* last = nullptr;
    for (const Stamp& stamp : records.stamps_of(row)) {
      if (stamp.day_number && (!last || stamp.day_number > last->day_number)) last = &stamp;
    }
    // Under a dated heading, what is next is counted from there.
    const Section& section = records.sections[row.section];
    const bool is_entry = last && section.lent.day && section.lender;
    const std::optional<CalendarTime> date = is_entry ? section.lent : records.date.value;
    const auto today = last && date ? day_number_of(*date) : std::nullopt;
    if (!today || *last->day_number + kGrace >= *today ||
        *last->day_number + 2 * kDaysInYear < *today)
      continue;
    const Stamp& first = records.stamps[row.stamps.start];
    const std::string_view label = row.kind == Row::Kind::kCells ? "" : records.label(first);
    const bool is_field = label.ends_with(": ") && looks_ahead(label);
    const bool is_under =
        row.kind != Row::Kind::kLine &&
        (looks_ahead(records.lead_in(row)) || looks_ahead(records.heading(row))) && !last->weekday;
    if (!is_field && !is_under) continue;
    asked = row.series;
    Diagnostic& found = findings.add(
        last->range,
        fmt::format("This is listed as still to come, but {} was already past on {}.",
                    date_in_words(date_of(last->value)), date_in_words(date_at(*today))));
    if (const auto range = is_entry ? section.lender : records.date.range)
      found.related.push_back({*range, "The day of writing."});
    question_unless(false, found);
    const CalendarTime later = shifted(date_of(last->value), 1, Grain::kYear);
    const int ahead = day_number_of(later).value_or(0) - *today;
    if (ahead >= 0 && ahead < kDaysInYear / 2 && row.stamps.size() == 1)
      offer(found, change_stamp(draft, *last, later));
  }
}

}  // namespace thence::checks
