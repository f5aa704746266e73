// The part of `date-conflict` that finds what was left unchanged when a page was copied: the old
// page's slug, and last year's number.
#include <fmt/core.h>

#include <algorithm>

#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/date_conflict.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

void check_slug(const Records& records, Findings& findings) {
  const auto& path = records.path;
  if (!path || !path->value.month) return;
  const std::string_view source = records.analysis->source;
  for (const MetadataField& field : records.fields) {
    if (field.record != 0 || !is_any(slice(source, field.key), "slug|permalink")) continue;
    const auto slug = date_in_path(slice(source, field.value));
    const auto own = slug && slug->value.month ? days_of(slug->value) : std::nullopt;
    const auto named = days_of(path->value);
    // A post's slug may give the day of publishing, or the month that the post looks back on.
    const int slack = records.is_post ? kFarthestMove : 0;
    if (!own || !named || own->after(*named) >= -slack) continue;
    make_question(findings.add(
        field.value, fmt::format("The file's name gives {}. Is {} meant here?",
                                 date_in_words(path->value), date_in_words(slug->value))));
  }
}

// Finds a page about one year that names the previous year exactly once, and not in a look back.
void check_last_year(const CheckContext& context, const Records& records, Findings& findings) {
  const Section& page = records.sections[0];
  if (!page.inherited.year || page.inherited.day) return;
  const int year = *page.inherited.year;
  const Stamp* stale = nullptr;
  int named = 0;
  for (const Stamp& stamp : records.stamps) {
    if (!stamp.value.year) continue;
    if (stamp.value.year == year && stamp.is_year()) ++named;
    if (stamp.value.year >= year) continue;
    if (stale) return;
    stale = &stamp;
  }
  if (!stale || !stale->is_year() || stale->value.year != year - 1 || !stale->time ||
      records.is_limit(*stale) || records.range_end(*stale))
    return;
  const Parse& parse = context.parse_of(*stale->time);
  bool looks_ahead = false;
  for (const Clause& clause : parse.clauses) {
    if (clause.tense == Tense::kPast || clause.aspect == Aspect::kPerfect) return;
    looks_ahead = looks_ahead || clause.tense == Tense::kFuture;
  }
  const auto beside = records.stamps_of(records.row_of(*stale));
  const bool is_dated = looks_ahead && std::ranges::any_of(beside, [&](const Stamp& stamp) {
                          return stamp.has_day() && stamp.value.year == year;
                        });
  // A year in a name, as in "the 2023 report", refers to another document.
  const bool is_when = is_any(context.word_before(*stale->time), "in|for|during");
  if (has_any(parse, "last|previous*|prior|past|compar*|than|as|like|see") ||
      (!is_dated && (!is_when || beside.size() > 1 || named < 2)))
    return;
  Diagnostic& found = findings.add(
      stale->range, fmt::format("This page is of {}, and names {} only here. Is {} meant?", year,
                                year - 1, year));
  if (page.year_source) found.related.push_back({*page.year_source, "The year."});
  offer(make_question(found), change_stamp(context, *stale, {.grain = Grain::kYear, .year = year}));
}

}  // namespace

void check_copies(const CheckContext& context, const Records& records, Findings& findings) {
  check_slug(records, findings);
  if (records.is_whole_file()) check_last_year(context, records, findings);
}

}  // namespace thence::checks
