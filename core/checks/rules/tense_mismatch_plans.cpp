// The part of `tense-mismatch` for plans that are already past, such as an old date under the
// heading "Upcoming". Such a heading does for a list what the future tense does for a sentence.
#include <fmt/core.h>

#include "base/words.h"
#include "calendar/period.h"
#include "checks/assertion.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// How many days a page may lag before a past plan is reported.
constexpr int kGrace = 30;
// A date that is left over from the previous notice is at most this many days old.
constexpr int kLastNotice = 62;
constexpr std::size_t kLongestLabel = 40;

bool looks_ahead(std::string_view label) {
  return label.size() <= kLongestLabel &&
         label_has(label, "upcoming|coming|forthcoming|planned|expected|next|future") &&
         !label_has(label, "past|previous*|original*|was|were|actual");
}

// Whether the label introduces only plans. One with a conjunction covers more: "Current and future
// releases".
bool announces_plans(const Records& records, std::string_view label, std::uint32_t block) {
  return looks_ahead(label) &&
         std::ranges::none_of(records.sentences_in({block, block + 1}), [](const auto& sentence) {
           return std::ranges::count(sentence.parse->words, Pos::kCconj, &Word::pos) > 0;
         });
}

// Whether the row refers to the date as past, as a planned task may: "Answer the letter of 5
// March".
bool is_named_as_past(const Records& records, const Stamp& stamp) {
  return records.tense_of(stamp) == Tense::kPast ||
         (is_any(records.word_before(stamp), "of|from|since") && !stamp.ends_range);
}

// Whether its own clause is in the future, or is a command: "Join us".
bool is_told_as_plan(const CheckContext& context, const Stamp& stamp) {
  const Parse& parse = context.parse_of(*stamp.time);
  const auto clause = parse.words[context.role(*stamp.time).head].clause;
  if (!clause) return false;
  const Clause& own = parse.clauses[*clause];
  if (own.tense == Tense::kFuture)
    return parse.words[context.role(*stamp.time).head].head == own.predicate;
  return own.type == ClauseType::kMain && !own.subject && !own.modal &&
         parse.words[own.verb].penn == Penn::kVb &&
         (own.verb == 0 || parse.folded(own.verb - 1) == "please");
}

// Reports a plan for a day with no year that has just passed. It could mean next year, but little
// is announced eleven months ahead without a year, and dates are often left over from last month's
// notice.
void check_days_without_years(const CheckContext& context, const Records& records,
                              Findings& findings) {
  const auto today = records.date.value ? day_number_of(*records.date.value) : std::nullopt;
  if (!today || records.date.source == DateSource::kAssumed) return;
  for (const Stamp& stamp : records.stamps) {
    const Section& section = records.section_of(stamp);
    if (!stamp.has_day() || stamp.value.year || !stamp.time || records.range_end(stamp) ||
        (section.year_source && section.inherited.day) || is_quoted(context, *stamp.time))
      continue;
    const CalendarTime date = in_year_nearest(date_of(stamp.value), *today);
    const int past = *today - day_number_of(date).value_or(*today);
    if (past < 2 || past > kLastNotice || is_named_as_past(records, stamp) ||
        !is_any(records.word_before(stamp), "on|by|until") ||
        has_any(context.parse_of(*stamp.time), "year|each|every|annual*") ||
        !is_told_as_plan(context, stamp))
      continue;
    Diagnostic& found = findings.add(
        stamp.range,
        fmt::format("This is told as still to come, but {} had just passed on {}.",
                    date_in_words(date_of(stamp.value)), date_in_words(date_at(*today))));
    if (records.date.range) found.related.push_back({*records.date.range, "The day of writing."});
    make_question(found);
    return;
  }
}

// Reports minutes whose "next meeting" is not after their own day, as happens when they are copied
// from the previous minutes.
void check_next_meeting(const Records& records, Findings& findings) {
  const auto today =
      records.path && !records.is_post ? day_number_of(records.path->value) : std::nullopt;
  if (!today) return;
  for (const DocumentRow& row : records.rows) {
    const Stamp* day = records.first_day(row);
    if (!day || !day->block || records.is_limit(*day)) continue;
    const bool is_bare = stems_of(records.subject(row)).empty();
    const Stems name = stems_of(is_bare ? records.heading(row) : records.text_before(*day));
    if (name != stems_of("next meeting")) continue;
    const auto own = day_number_of(records.completed(*day));
    if (!own || own > today || *today - *own > kLastNotice) continue;
    make_question(findings.add(
        day->range,
        fmt::format("This meeting is on {}, so the next cannot be on {}.",
                    date_in_words(records.path->value), date_in_words(date_of(day->value)))));
  }
}

}  // namespace

void check_past_plans(const CheckContext& context, const Records& records, Findings& findings) {
  check_next_meeting(records, findings);
  if (records.has_opening()) check_days_without_years(context, records, findings);
  // The last series reported, so that a list is reported once.
  std::optional<std::uint32_t> asked;
  for (const DocumentRow& row : records.rows) {
    if (row.series == asked ||
        !is_one_of(row.kind,
                   {DocumentRow::Kind::kItem, DocumentRow::Kind::kCells, DocumentRow::Kind::kLine}))
      continue;
    const Stamp* last = nullptr;
    for (const Stamp& stamp : records.stamps_of(row)) {
      if (stamp.day_number && (!last || stamp.day_number > last->day_number)) last = &stamp;
    }
    // Under a dated heading, "next" is relative to that date and not to the document's.
    const Section& section = records.sections[row.section];
    const bool is_entry = last && section.inherited.day && section.year_source;
    const std::optional<CalendarTime> date = is_entry ? section.inherited : records.date.value;
    const auto today = last && date ? day_number_of(*date) : std::nullopt;
    if (!today || *last->day_number + kGrace >= *today ||
        *last->day_number + 2 * kDaysInYear < *today)
      continue;
    const Stamp& first = records.stamps[row.stamps.start];
    const std::string_view label =
        row.kind == DocumentRow::Kind::kCells ? "" : records.label(first);
    const bool is_field = label.ends_with(": ") && looks_ahead(label);
    const bool is_under =
        row.kind != DocumentRow::Kind::kLine && !last->weekday &&
        !is_named_as_past(records, *last) &&
        (announces_plans(records, records.lead_in(row),
                         records.groups[row.group].first_block - 1) ||
         announces_plans(records, records.heading(row), section.heading.value_or(0)));
    if (!is_field && !is_under) continue;
    asked = row.series;
    Diagnostic& found = findings.add(
        last->range,
        fmt::format("This is listed as still to come, but {} was already past on {}.",
                    date_in_words(date_of(last->value)), date_in_words(date_at(*today))));
    if (const auto range = is_entry ? section.year_source : records.date.range)
      found.related.push_back({*range, "The day of writing."});
    make_question(found);
    const CalendarTime later = shifted(date_of(last->value), 1, Grain::kYear);
    const int ahead = day_number_of(later).value_or(0) - *today;
    if (ahead >= 0 && ahead < kDaysInYear / 2 && row.stamps.size() == 1)
      offer(found, change_stamp(context, *last, later));
  }
}

}  // namespace thence::checks
