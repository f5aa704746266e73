#include "checks/rules/date_conflict.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "calendar/period.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// Dates that are whole years apart, give or take this many days, are taken for a mistyped year.
constexpr int kYearSlack = 31;

bool is_one_stamp(const GivenDate& given) {
  const auto own = days_of(given.date);
  return own && own->last == given.days.last;
}

std::string in_words(const GivenDate& given) {
  CalendarTime first = given.date;
  if (!given.has_year()) first.year.reset();
  if (is_one_stamp(given)) return date_in_words(first);
  CalendarTime last = coarsened(date_at(given.days.last), given.date.grain);
  if (!given.has_year()) last.year.reset();
  if (first.month && first.year == last.year) first.year.reset();
  return date_in_words(first) + " to " + date_in_words(date_of(last));
}

std::optional<Fix> change_to_fit(const CheckContext& context, const GivenDate& own,
                                 const GivenDate& other) {
  if (!own.stamp) return std::nullopt;
  if (const int years = years_off(own, other, kYearSlack); years != 0 && own.year_stamp) {
    CalendarTime wanted = date_of(own.year_stamp->value);
    *wanted.year += years;
    return exists(wanted) ? change_stamp(context, *own.year_stamp, wanted) : std::nullopt;
  }
  if (!is_one_stamp(own) || (own.year_stamp && own.year_stamp != own.stamp)) return std::nullopt;
  CalendarTime wanted = own.date;
  wanted.year = other.date.year;
  if (wanted.month && other.date.month) wanted.month = other.date.month;
  const auto days = days_of(wanted);
  if (wanted.day && other.date.day && (!days || days->after(other.days) != 0))
    wanted.day = other.date.day;
  return exists(wanted) ? change_stamp(context, *own.stamp, wanted) : std::nullopt;
}

std::vector<const DocumentRow*> date_fields(const Records& records) {
  constexpr std::size_t kLongestName = 24;
  const auto names_date = [](std::string_view label) {
    return label.size() <= kLongestName && role_of_label(label).kind == FieldRole::Kind::kWhen;
  };
  std::vector<const DocumentRow*> fields;
  for (const DocumentRow& row : records.rows) {
    if (row.kind == DocumentRow::Kind::kFields || row.kind == DocumentRow::Kind::kHeading ||
        !records.first_day(row))
      continue;
    const Stamp& first = records.stamps[row.stamps.start];
    const std::string_view label =
        row.kind == DocumentRow::Kind::kCells && first.block == row.blocks.start
            ? std::string_view()
            : trim(records.label(first));
    const bool is_field = row.kind == DocumentRow::Kind::kCells
                              ? row.blocks.size() == 2
                              : row.kind != DocumentRow::Kind::kSentence && label.ends_with(':');
    const bool is_alone = (&row == records.rows.data() || (&row - 1)->section != row.section) &&
                          (&row == &records.rows.back() || (&row + 1)->section != row.section ||
                           !records.first_day(*(&row + 1)));
    if (((is_field && names_date(label)) || (is_alone && names_date(records.heading(row)))) &&
        !names_another(records.heading(row)))
      fields.push_back(&row);
  }
  return fields;
}

void run_on_file(const CheckContext& context, const Records& records, Findings& findings) {
  const std::vector<const DocumentRow*> fields = date_fields(records);
  if (records.has_opening()) {
    compare_with_name(context, records, fields, findings);
    compare_with_opening(context, records, findings);
  }
  compare_with_headings(context, records, fields, findings);
  if (records.is_whole_file()) {
    compare_occasions(context, records, findings);
    compare_mentions(context, records, findings);
  }
  compare_claims(context, records, findings);
  compare_with_links(records, findings);
  check_copies(context, records, findings);
}

}  // namespace

std::optional<GivenDate> given_by(const Records& records, std::span<const Stamp> stamps,
                                  std::string_view place, std::optional<int> near) {
  const auto counts = [&](const Stamp& stamp) {
    const Stamp& opening = stamp.ends_range ? *(&stamp - 1) : stamp;
    return !stamp.impossible && !records.is_limit(opening);
  };
  const Stamp* year = nullptr;
  bool has_month = false;
  for (const Stamp& stamp : stamps) {
    has_month = has_month || (stamp.value.month && counts(stamp));
    if (stamp.is_year() && counts(stamp) && !year) year = &stamp;
  }
  std::optional<GivenDate> given;
  for (const Stamp& stamp : stamps) {
    if (!counts(stamp) || (has_month ? !stamp.value.month : !stamp.value.year)) continue;
    const Stamp* year_stamp = stamp.value.year ? &stamp : year;
    CalendarTime date = date_of(stamp.value);
    if (year_stamp) {
      date.year = year_stamp->value.year;
    } else if (given || near) {
      date = in_year_nearest(date, given ? given->days.last : *near);
    }
    const auto days = days_of(date);
    if (!days) continue;
    if (!given) given = {date, *days, &stamp, year_stamp, place};
    given->days = {std::min(given->days.first, days->first),
                   std::max(given->days.last, days->last)};
    // "3–5 May 2024" has its year at its end.
    const bool has_own =
        given->stamp->time && records.analysis->times[*given->stamp->time].written.year;
    if (stamp.ends_range && stamp.value.year && !has_own) given->year_stamp = &stamp;
  }
  return given;
}

std::optional<GivenDate> given_by_path(const Records& records) {
  const std::optional<PathDate>& path = records.path;
  if (!path) return std::nullopt;
  return GivenDate{.date = path->value,
                   .days = *days_of(path->value),
                   .place = path->in_name ? "The file's name" : "The folder"};
}

std::optional<GivenDate> given_day(const Stamp& stamp, std::string_view place, int near) {
  CalendarTime date = date_of(stamp.value);
  if (!date.year) date = in_year_nearest(date, near);
  const auto days = days_of(date);
  if (!days) return std::nullopt;
  return GivenDate{date, *days, &stamp, stamp.value.year ? &stamp : nullptr, place};
}

std::string_view place_of(const DocumentRow& row) {
  return row.kind == DocumentRow::Kind::kCells     ? "The table"
         : row.kind == DocumentRow::Kind::kItem    ? "The list"
         : row.kind == DocumentRow::Kind::kHeading ? "The heading"
                                                   : "The text";
}

bool mentions_change(std::string_view text) {
  return label_has(text,
                   "original*|previous*|former*|old|was|were|mov*|exten*|postpon*|resched*|revis*|"
                   "delay*|slip*|actual*|instead|last");
}

int years_off(const GivenDate& own, const GivenDate& other, int slack) {
  const int apart = other.days.first + other.days.last - own.days.first - own.days.last;
  const auto years = static_cast<int>(std::lround(apart / (2 * 365.2425)));
  if (years == 0 || !own.has_year() || !other.has_year() || own.after(other) == 0) return 0;
  const auto moved = [&](int day) {
    return day_number_of(shifted(date_at(day), years, Grain::kYear));
  };
  const auto first = moved(own.days.first);
  const auto last = moved(own.days.last);
  return first && last && std::abs(Days{*first, *last}.after(other.days)) <= slack ? years : 0;
}

Diagnostic& report_conflict(const CheckContext& context, const GivenDate& own,
                            const GivenDate& other, bool is_sure, Findings& findings) {
  const bool is_wrong_year = own.year_stamp && years_off(own, other, kYearSlack) != 0;
  const Range range = is_wrong_year && own.year_stamp->is_year() ? own.year_stamp->range
                      : is_wrong_year ? own.stamp->range.joined(own.year_stamp->range)
                                      : own.stamp->range;
  Diagnostic& found = findings.add(
      range, is_sure
                 ? fmt::format("{} gives {}, not {}.", other.place, in_words(other), in_words(own))
                 : fmt::format("{} gives {}. Is {} meant here?", other.place, in_words(other),
                               in_words(own)));
  if (other.stamp) found.related.push_back({other.stamp->range, "The other date."});
  offer(found, change_to_fit(context, own, other));
  if (other.date.grain >= own.date.grain || is_wrong_year)
    offer(found, change_to_fit(context, other, own));
  return question_unless(is_sure, found);
}

bool names_another(std::string_view heading) {
  return label_has(heading, "next|last|previous|upcoming|future|approv*");
}

bool looks_back(std::string_view title) {
  return label_has(title,
                   "review*|recap*|report*|retro*|result*|summary|wrap*|highlight*|back|survey|"
                   "anniversar*|remember*|history|archive*|accounts|since");
}

const Check kDateConflict{
    .name = "date-conflict",
    .what = "Finds a document or an occasion that is given two different dates.",
    .why =
        "A page that is copied from the last one keeps some of its dates. The file's name and "
        "folder, the front matter, the title and a field such as \"When:\" are compared, as are a "
        "heading and the rows under it, and a schedule and its summary. A post may be published up "
        "to two weeks after the day in its name, and its title may name the day of its topic. "
        "Where the two dates may rightly differ, the finding is `information`.",
    .flagged = "Meeting of 4 June 2024\n\nWhen: «7 May 2024»",
    .accepted = "Meeting of 4 June 2024\n\nNext meeting: 2 July 2024",
    .run_on_file = run_on_file,
};

}  // namespace thence::checks
