#include <fmt/core.h>

#include <cstdlib>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/weekday.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "checks/rules/weekday_mismatch_holiday.h"
#include "chronology/dated_heading.h"
#include "chronology/windows.h"
#include "text/token_patterns.h"
#include "timex/conventions.h"
#include "timex/entry.h"

namespace thence::checks {
namespace {

// How many times to either side may supply the year of a date that has none.
constexpr TimeId kYearReach = 12;
// A date with no year that is this near the document's can only be in that year.
constexpr int kNearDays = 100;

bool has_weekday_and_day(const Time& time) {
  return time.written.named_weekday && time.written.day && time.calendar && time.calendar->month &&
         !time.impossible;
}

// The day that is written beside the weekday, without its time of day.
CalendarTime written_day(const Time& time) {
  CalendarTime day = day_of(*time.calendar);
  day.weekday.reset();
  return day;
}

bool fits_in_year(CalendarTime day, int year, Weekday named) {
  day.year = year;
  return weekday_of(day) == named;
}

// Whether the weekday belongs to other words, and not to the date: "Monday to Friday, 2 May",
// "every Friday, 2 May", "The Sun".
bool is_unrelated_weekday(const CheckContext& context, TimeId id) {
  const Parse& parse = context.parse_of(id);
  const TokenId start = context.tokens(id).start;
  if (context.time(id).written.weekday->start != parse.tokens[start].span.start) return false;
  const bool after_weekday = is_any(parse.folded(start - 1), "to|and|or|through|until|-|/|&|,") &&
                             weekday_named(parse.folded(start - 2));
  const bool newspaper =
      parse.folded(start) == "sun" && start > 0 &&
      (parse.folded(start - 1) == "the" || parse.words[start - 1].pos == Pos::kPropn);
  return after_weekday || newspaper || is_any(parse.folded(start - 1), "every|each") ||
         reads_up_to(parse, start, "mail|scotland|wales|independent|herald on");
}

// Whether the weekday is right in the Julian calendar. Britain kept it until 1752, with years that
// began on 25 March, and eastern Europe until 1923.
bool fits_julian(const CheckContext& context, const Time& time, CalendarTime day) {
  const Weekday named = *time.written.named_weekday;
  if (day.year > 1923) return false;
  if (day.year > 1752) {
    return julian_weekday_of(day) == named &&
           has_any_in(
               context, back_from(time.sentence, 6), time.sentence + 1,
               "julian|o.s.|o.s|style|russia*|petersburg|petrograd|moscow|tsar*|greece|greek|"
               "athens|serbia*|bulgaria*|romania*|ottoman|orthodox");
  }
  if (julian_weekday_of(day) == named) return true;
  ++*day.year;
  return day.month <= 3 && julian_weekday_of(day) == named;
}

bool fits_a_year_nearby(const CheckContext& context, TimeId id, const CalendarTime& day) {
  const Time& time = context.time(id);
  const Weekday named = *time.written.named_weekday;
  const auto& today = context.analysis().date.value;
  const auto days = today ? units_between(*today, day, Grain::kDay) : std::nullopt;
  const auto end = std::min<std::size_t>(id + kYearReach, context.analysis().times.size());
  for (TimeId other = id - std::min(id, kYearReach); other < end; ++other) {
    const Time& near = context.time(other);
    // A heading or a line just above may give the year.
    const bool is_close = near.sentence + 1 >= time.sentence;
    const bool far = near.sentence > time.sentence ||
                     (days && std::abs(*days) < kNearDays &&
                      !context.in_one_paragraph(near.sentence, time.sentence) && !is_close);
    if (far) continue;
    if (near.calendar && near.calendar->year && near.calendar->grain <= Grain::kYear &&
        (near.written.year || near.calendar->grain == Grain::kYear) &&
        fits_in_year(day, *near.calendar->year, named)) {
      return true;
    }
  }
  return false;
}

// Whether the date heads a diary entry, in a chain of entries at most some weeks apart that leads
// back to one with a written year.
bool goes_on_from_dated_entry(const CheckContext& context, TimeId id) {
  constexpr int kLongestGapDays = 100;
  for (TimeId at = id; at + kCheckWindowTimes > id;) {
    const Time& time = context.time(at);
    if (!heads_entry(context.analysis().sentences, time)) return false;
    if (time.written.year) return at != id;
    if (!time.counted_from || *time.counted_from >= at) return false;
    at = *time.counted_from;
    const auto days = units_between(*context.time(at).calendar, *time.calendar, Grain::kDay);
    if (!days || *days < 0 || *days > kLongestGapDays) return false;
  }
  return false;
}

// Whether the weekday is right on some other fair reading of the date.
bool fits_otherwise(const CheckContext& context, TimeId id, const CalendarTime& day) {
  const Time& time = context.time(id);
  const Weekday named = *time.written.named_weekday;
  if (fits_julian(context, time, day)) return true;
  if (time.meaning().root().century_unwritten && time.basis == Basis::kGuessed) {
    return fits_in_year(day, *day.year - 100, named) || fits_in_year(day, *day.year + 100, named);
  }
  if (has_own_year(context.analysis().times, id) || goes_on_from_dated_entry(context, id))
    return false;
  const auto& today = context.analysis().date.value;
  const auto days = today ? units_between(*today, day, Grain::kDay) : std::nullopt;
  if (days && std::abs(*days) > kNearDays && std::abs(*days) < 366 &&
      fits_in_year(day, *day.year + (*days > 0 ? -1 : 1), named) &&
      time.origin == Origin::kDocumentDate) {
    return true;
  }
  return fits_a_year_nearby(context, id, day);
}

bool dates_a_clause(const CheckContext& context, TimeId id) {
  const SentenceId sentence = context.time(id).sentence;
  const SentenceFacts& facts = context.analysis().facts(sentence);
  const Point time = Point::time(id - context.passage().first_time(sentence));
  return std::ranges::any_of(facts.facts, [&](const Fact& fact) {
    return fact.from == time && fact.gap == kSameMoment && fact.to.kind == Point::Kind::kStart &&
           facts.occurrences[fact.to.index].clause && !context.role(id).starts_range;
  });
}

// The earlier time that sets the current year, if this sentence and the previous one date their
// events in just one year.
std::optional<TimeId> year_in_context(const CheckContext& context, TimeId id) {
  std::optional<TimeId> found;
  const SentenceId sentence = context.time(id).sentence;
  for (const TimeId other : context.times_in(back_from(sentence, 1), sentence)) {
    const Time& time = context.time(other);
    if (other >= id || !time.written.year || !time.calendar ||
        time.calendar->grain > Grain::kYear || !context.in_one_paragraph(time.sentence, sentence) ||
        !dates_a_clause(context, other)) {
      continue;
    }
    if (found && context.time(*found).calendar->year != time.calendar->year) return std::nullopt;
    found = other;
  }
  return found;
}

// Whether the date comes shortly after the last full date, as in a diary that gives its year only
// once.
bool follows_a_full_date(const CheckContext& context, TimeId id) {
  constexpr int kLongestGapDays = 62;
  for (TimeId other = id; other-- > id - std::min(id, kYearReach);) {
    const Time& earlier = context.time(other);
    if (!earlier.written.year || !earlier.calendar) continue;
    const auto days = earlier.written.day ? units_between(*earlier.calendar,
                                                          *context.time(id).calendar, Grain::kDay)
                                          : std::nullopt;
    return days && *days >= 0 && *days <= kLongestGapDays &&
           is_quoted(context, other) == is_quoted(context, id);
  }
  return false;
}

bool is_year_known(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  if (!time.calendar->year) return false;
  if (has_own_year(context.analysis().times, id)) return true;
  if (!time.written.month && time.expression->link == TimeExpression::Link::kNone) return false;
  if (follows_a_full_date(context, id) || goes_on_from_dated_entry(context, id)) return true;
  if (time.basis != Basis::kGuessed && !is_quoted(context, id)) return true;
  const auto in_context = year_in_context(context, id);
  if (in_context && context.time(*in_context).calendar->year == time.calendar->year) return true;
  const auto& today = context.analysis().date.value;
  const auto days = today ? units_between(*today, *time.calendar, Grain::kDay) : std::nullopt;
  return days && std::abs(*days) <= kNearDays && time.origin == Origin::kDocumentDate;
}

void report(const CheckContext& context, TimeId id, const CalendarTime& day, Findings& findings) {
  const Time& time = context.time(id);
  const Weekday named = *time.written.named_weekday;
  const Weekday actual = *weekday_of(day);
  const bool month_first = time.written.month && time.written.month < time.written.day;
  const std::string date =
      month_first ? fmt::format("{} {}, {}", month_name(*day.month), *day.day, *day.year)
                  : fmt::format("{} {} {}", *day.day, month_name(*day.month), *day.year);
  Diagnostic& found = findings.add(
      time.range, fmt::format("{} is a {}, not a {}.", date, name(actual), name(named)));
  if (!time.written.year && time.counted_from) {
    found.related.push_back({context.time(*time.counted_from).range, "The year comes from here."});
  } else if (!time.written.year && context.analysis().date.range) {
    found.related.push_back({*context.analysis().date.range, "The year comes from here."});
  }
  offer(found, change_weekday(context, id, actual));
  const int nearest = days_to_nearest(actual, named);
  CalendarTime moved = shifted(day, nearest, Grain::kDay);
  if (moved.month != day.month && (!time.written.month || moved.year != day.year)) {
    moved = shifted(moved, nearest > 0 ? -7 : 7, Grain::kDay);
  }
  offer(found, change_time(context, id, moved));
  // Also offer the current year, since writers often keep last year's number in January.
  if (time.written.year && context.now() && context.now()->year == *day.year + 1 &&
      fits_in_year(day, *day.year + 1, named)) {
    offer(found, change_time(context, id, shifted(day, 1, Grain::kYear)));
  }
}

// Asks about the weekday of a planned date with no year, which is taken to be the next such date
// however far off that is. Returns whether it asked.
bool ask_if_coming(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const Parse& parse = context.parse_of(id);
  const auto clause = parse.words[context.role(id).head].clause;
  const auto& today = context.passage().today();
  if (!today || !clause || !time.written.month || time.origin != Origin::kDocumentDate ||
      has_own_year(context.analysis().times, id) || is_quoted(context, id) ||
      is_unrelated_weekday(context, id) || is_cited_or_called_wrong(context, id))
    return false;
  const Clause& own = parse.clauses[*clause];
  const bool is_request = own.finite && own.tense == Tense::kNone && !own.modal;
  if (own.tense != Tense::kFuture && !is_request &&
      (own.tense != Tense::kPresent || own.aspect == Aspect::kPerfect))
    return false;
  CalendarTime day = written_day(time);
  day.year = today->year;
  // A date that has recently passed stays in this year, since a page is often dated a little after
  // it was written.
  if (units_between(*today, day, Grain::kDay).value_or(0) < -kNearDays) ++*day.year;
  const auto actual = weekday_of(day);
  const Weekday named = *time.written.named_weekday;
  if (!actual || actual == named || fits_a_year_nearby(context, id, day)) return false;
  Diagnostic& found =
      findings.add(time.range, fmt::format("If this is in {}, it is a {}, not a {}.", *day.year,
                                           name(*actual), name(named)));
  make_question(found);
  if (const auto range = context.analysis().date.range)
    found.related.push_back({*range, "The year comes from here."});
  return true;
}

// Checks two linked dates against each other: "Monday 3 June to Friday 6 June" is wrong in any
// year.
void compare_with_previous(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  if (time.expression->link == TimeExpression::Link::kNone) return;
  const Time& first = context.time(id - 1);
  if (!has_weekday_and_day(first) || first.calendar->month != time.calendar->month ||
      first.written.year || first.order_unsettled || is_unrelated_weekday(context, id) ||
      is_cited_or_called_wrong(context, id)) {
    return;
  }
  const int days = *time.calendar->day - *first.calendar->day;
  const Weekday implied = weekday_after(*first.written.named_weekday, days);
  if (implied == time.written.named_weekday) return;
  Diagnostic& found = findings.add(
      time.range,
      fmt::format("If the {} is a {}, the {} is a {}.", ordinal(*first.calendar->day),
                  name(*first.written.named_weekday), ordinal(*time.calendar->day), name(implied)));
  found.related.push_back({first.range, "The other date."});
  offer(found, change_weekday(context, id, implied));
  offer(found, change_weekday(context, id - 1, weekday_after(*time.written.named_weekday, -days)));
}

// Checks a weekday that is stated of a date: "9 May 2021, which was a Monday", "9 May 2021 falls on
// a Monday".
void check_stated_weekday(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const auto joint =
      time.written.named_weekday && !time.written.day ? context.between(id - 1, id) : std::nullopt;
  if (!joint || !reads_as(context.parse_of(id), *joint,
                          ",|(|--? which|that? will? is|was|be|falls|fell|fall on? a"))
    return;
  const Time& date = context.time(id - 1);
  if (!date.calendar || date.order_unsettled || !is_year_known(context, id - 1)) return;
  // Of the holidays, only fixed ones count as dates. Easter and the like differ between churches.
  const bool fixed_feast = date.written.year && date.calendar->day &&
                           find_any(context.parse_of(id), context.tokens(id - 1),
                                    "christmas|boxing|halloween|valentine*");
  if (!date.written.day && !fixed_feast) return;
  const auto actual = weekday_of(*date.calendar);
  if (!actual || actual == time.written.named_weekday ||
      fits_julian(context, time, *date.calendar) ||
      has_any(context.parse_of(id), "if|when|unless") || is_called_a_mistake(context, id)) {
    return;
  }
  Diagnostic& found =
      findings.add(time.range, fmt::format("{} is a {}, not a {}.", context.prose(id - 1),
                                           name(*actual), name(*time.written.named_weekday)));
  found.related.push_back({date.range, "The date."});
  offer(found, change_weekday(context, id, *actual));
  if (fixed_feast) return;
  offer(found,
        change_time(context, id - 1,
                    shifted(*date.calendar, days_to_nearest(*actual, *time.written.named_weekday),
                            Grain::kDay)));
}

// Checks "yesterday (Friday)" against the document's date.
void check_near_day(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const DocumentDate& date = context.analysis().date;
  if (!time.written.named_weekday || time.written.day || !time.calendar || !date.value ||
      !date.value->day || time.basis == Basis::kGuessed)
    return;
  const auto word = find_any(context.parse_of(id), context.tokens(id), "yesterday|today|tomorrow");
  const auto actual = word ? weekday_of(written_day(time)) : std::nullopt;
  if (!actual) return;
  // A text is often published the day after it is written.
  const int slip = days_to_nearest(*actual, *time.written.named_weekday);
  if (slip == 0 || slip == -1 || is_quoted(context, id) || is_cited_or_called_wrong(context, id) ||
      dated_heading_of(context.passage(), time.sentence))
    return;
  Diagnostic& found =
      findings.add(time.range, fmt::format(R"(By the document's date, "{}" is a {}, not a {}.)",
                                           context.parse_of(id).folded(*word), name(*actual),
                                           name(*time.written.named_weekday)));
  if (date.range) found.related.push_back({*date.range, "The document's date."});
}

// Checks a range of weekdays beside a range of days, in either order: "Monday–Wednesday, 9–11
// September 2025".
void check_weekday_range(const CheckContext& context, TimeId id, Findings& findings) {
  const auto ends_range_of = [&](TimeId end, bool days) {
    const auto is_member = [&](const Time& time) {
      return time.calendar && !time.impossible && !time.order_unsettled && !time.written.clock &&
             time.written.day.has_value() == days && time.written.weekday.has_value() != days;
    };
    return end < context.analysis().times.size() && context.time(end).range_start &&
           is_member(context.time(end)) && is_member(context.time(end - 1));
  };
  if (!ends_range_of(id, true)) return;
  const auto is_joined = [&](TimeId first) {
    const auto joint = context.between(first, first + 1);
    return joint && reads_as(context.parse_of(id), *joint, ",|(|:?");
  };
  const bool leads = ends_range_of(id - 2, false) && is_joined(id - 2);
  if (!leads && !(ends_range_of(id + 2, false) && is_joined(id))) return;
  if (!is_year_known(context, id) || is_cited_or_called_wrong(context, id)) return;
  const TimeId last = leads ? id - 2 : id + 2;
  const CalendarTime start = written_day(context.time(id - 1));
  const CalendarTime end = written_day(context.time(id));
  const auto days = units_between(start, end, Grain::kDay);
  const Weekday first_named = *context.time(last - 1).written.named_weekday;
  const Weekday last_named = *context.time(last).written.named_weekday;
  const int named_days = days_until(first_named, last_named);
  // A longer range passes: "Monday to Friday, 2–27 September" gives the days of each week.
  if (!days || *days < 1 || *days > 6 || std::abs(*days - named_days) > 1 || end.year < 1924)
    return;
  const Weekday first_actual = *weekday_of(start);
  const Weekday last_actual = *weekday_of(end);
  if (first_actual == first_named && last_actual == last_named) return;
  const Range dates = context.time(id - 1).range.joined(context.time(id).range);
  Diagnostic& found =
      findings.add(dates.joined(context.time(last - 1).range).joined(context.time(last).range),
                   fmt::format("In {}, the {} to the {} is {} to {}, not {} to {}.", *end.year,
                               ordinal(*start.day), ordinal(*end.day), name(first_actual),
                               name(last_actual), name(first_named), name(last_named)));
  const auto both = [](std::string title, std::optional<Fix> a, std::optional<Fix> b) {
    if (!a || !b) return a ? a : b;
    a->title = std::move(title);
    a->edits.insert(a->edits.end(), b->edits.begin(), b->edits.end());
    return a;
  };
  offer(found, both(fmt::format("Change to {} and {}", name(first_actual), name(last_actual)),
                    change_weekday(context, last - 1, first_actual),
                    change_weekday(context, last, last_actual)));
  const CalendarTime from = shifted(start, days_to_nearest(first_actual, first_named), Grain::kDay);
  const CalendarTime to = shifted(from, named_days, Grain::kDay);
  if (from.month == start.month && to.month == end.month) {
    offer(found,
          both(fmt::format("Change to the {} and the {}", ordinal(*from.day), ordinal(*to.day)),
               change_time(context, id - 1, from), change_time(context, id, to)));
  }
  drop_lone_fix(found);
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  for (const TimeId id : context.times_in(sentence)) {
    const Time& time = context.time(id);
    check_stated_weekday(context, id, findings);
    check_near_day(context, id, findings);
    check_weekday_range(context, id, findings);
    if (!time.written.day || !time.calendar || !time.calendar->month || time.impossible) continue;
    const bool is_known = is_year_known(context, id);
    const bool is_reported = time.written.month && !time.order_unsettled &&
                             check_holiday_beside(context, id, is_known, findings);
    if (is_reported || !time.written.named_weekday) continue;
    const CalendarTime day = written_day(time);
    const auto actual = weekday_of(day);
    if (is_known && actual && actual != time.written.named_weekday && day.year >= 1 &&
        !is_unrelated_weekday(context, id) && !fits_otherwise(context, id, day) &&
        !is_cited_or_called_wrong(context, id)) {
      report(context, id, day, findings);
    } else if (!ask_if_coming(context, id, findings) && !is_known) {
      compare_with_previous(context, id, findings);
    }
  }
}

}  // namespace

const Check kWeekdayMismatch{
    .name = "weekday-mismatch",
    .what = "Finds a weekday or a holiday that disagrees with its date.",
    .why =
        "Readers cannot tell which of the two to trust. A date with no year takes it from the "
        "text, a heading, the path or the document's date. Failing those, there must be a year in "
        "which it and the nearby weekdays are all right. Before 1753 the Julian weekday passes "
        "too. A holiday follows the rule of its year. Orthodox Easter passes, and so does the day "
        "off that replaces a weekend holiday.",
    .flagged = "We meet on «Monday, 5 March 2024».",
    .accepted = "We meet on Tuesday, 5 March 2024.",
    .run = run,
    .run_on_file = check_weekdays_in_records,
};

}  // namespace thence::checks
