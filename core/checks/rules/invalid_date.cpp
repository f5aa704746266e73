#include <fmt/core.h>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "chronology/windows.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Whether the sentence explains a month's length: "April has no 31st", "June has only 30 days".
bool speaks_of_short_month(const Parse& parse) {
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (reads_from(parse, id, "no 29th|30th|31st") ||
        reads_from(parse, id, "has|have only|just? 28|29|30|thirty days"))
      return true;
  }
  return false;
}

// Whether the text discusses the impossible date, and does not use it: "there is no 31 June", "the
// parser rejects 30 February".
bool discusses_it(const CheckContext& context, TimeId id) {
  const Parse& parse = context.parse_of(id);
  const TokenRange tokens = context.tokens(id);
  return is_cited_or_called_wrong(context, id) ||
         has_any(parse,
                 "exist|exists|existed|error|errors|exception|example|validat*|reject*|parse|"
                 "parses|parser|parsing|overflow*|normaliz*|normalis*|clamp*|placeholder|joke*|"
                 "calendar|calendars") ||
         reads_up_to(parse, tokens.start, "no|not|n't|never such? date|day|time|thing? as|a?") ||
         reads_up_to(parse, tokens.start, "such as") ||
         reads_up_to(parse, tokens.start, "would otherwise? be|fall|land|give on?") ||
         reads_from(parse, tokens.end, ",|--|( meaning|i.e.|that|or is? ,? never") ||
         speaks_of_short_month(parse) ||
         reads_up_to(parse, tokens.start, "like|e.g.|say|enter*|type|types|typing|input ,?") ||
         reads_from(parse, tokens.end, ",? which? is|was not|n't a real|valid|date|day|time") ||
         reads_from(parse, tokens.end, "becomes|rolls|wraps|fails|throws|raises|means");
}

// Whether the date existed in an older calendar. The Julian one has a leap day in every fourth
// year, and Sweden had a 30 February in 1712.
bool existed_once(const CheckContext& context, const Time& time) {
  const CalendarTime& date = *time.calendar;
  if (!date.year || date.month != 2) return false;
  if (date.day == 30) return date.year == 1712;
  return date.day == 29 && *date.year % 4 == 0 &&
         (date.year < 1753 || has_any(context.parse(time.sentence), "julian|o.s.|o.s|style"));
}

// "People born on 29 February" means no year in particular.
bool means_one_year(const CheckContext& context, TimeId id) {
  return has_own_year(context.analysis().times, id) ||
         !has_any(context.parse_of(id), "leap|every|each|born|birthday*");
}

void report_date(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  CalendarTime date = day_of(*time.calendar);
  const int month = date.month.value_or(1);
  const int day = *date.day;
  if (month < 1 || month > 12) {
    Diagnostic& found = findings.add(time.range, fmt::format("There is no month {}.", month));
    std::swap(date.month, date.day);
    if (exists(date)) offer(found, change_time(context, id, date));
    return;
  }
  // "In March 37" is a year.
  if (context.word_before(id) == "in" && !time.written.year && time.written.day->size() == 2 &&
      time.written.month < time.written.day)
    return;
  // "The 31 June brides", "by June 31 schools had joined".
  const Parse& parse = context.parse_of(id);
  const TokenId next = context.tokens(id).end;
  const bool may_count =
      time.written.day < time.written.month ||
      (time.written.day->size() == 2 &&
       is_any(context.word_before(id), "by|since|until|before|after|during|last|this"));
  if (!time.written.year && may_count && next < parse.size() &&
      parse.words[next].penn == Penn::kNns)
    return;
  const bool leap_day = month == 2 && day == 29;
  if (leap_day && !means_one_year(context, id)) return;
  if (!time.written.year && !leap_day) date.year.reset();
  const int last = days_in_month(date.year, month);
  Diagnostic& found = findings.add(
      time.range,
      leap_day  ? fmt::format("{} is not a leap year, so February has 28 days.", *date.year)
      : day < 1 ? std::string("The days of a month count from 1.")
      : month == 2 && !date.year ? std::string("February has at most 29 days.")
                                 : fmt::format("{} has {} days.", month_name(month), last));
  if (day != last + 1 && (month != 2 || day > 31)) return;
  date.day = date.year || month != 2 ? last : days_in_month(time.calendar->year, month);
  offer(found, change_time(context, id, date));
  date.day = 1;
  offer(found, change_time(context, id, shifted(date, 1, Grain::kMonth)));
}

void report_clock(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const CalendarTime& clock = *time.calendar;
  // An unmarked "25:10" may be a ratio, minutes and seconds of a recording or a race, or an hour in
  // a timetable that runs past midnight.
  const std::string_view written = slice(context.parse_of(id).text, *time.written.clock);
  const bool marked =
      std::ranges::any_of(written, is_ascii_letter) || time.written.zone || time.written.day;
  const bool brought =
      is_any(context.word_before(id), "at|by|until|till|from|to|before|after|for|is|was|-|:") &&
      written.find(':') != std::string_view::npos;
  const bool ratio = has_any(context.parse_of(id),
                             "ratio|ratios|scale|scaled|odds|mix|mixed|dilut*|titre*|titer*|score");
  if (!marked && (!brought || ratio)) return;
  if (clock.hour > 23 &&
      has_any_in(
          context, back_from(time.sentence, 1), time.sentence,
          "video*|recording|audio|podcast|episode|clip|track|tape|film|talk|mark|timestamp*|"
          "minute*|goal|scored|race|lap|finish*|pace|km|mile*|jst|japan*|timetable*|verse*")) {
    return;
  }
  findings.add(time.range, clock.minute > 59   ? "An hour has 60 minutes, from 00 to 59."
                           : clock.second > 59 ? "A minute has 60 seconds, from 00 to 59."
                                               : "The clock runs from 00:00 to 24:00.");
}

// "14:30 am".
bool is_afternoon_marked_am(const CheckContext& context, const Time& time) {
  if (!time.written.clock || time.calendar->hour <= 12) return false;
  const std::string clock = fold(slice(context.parse(time.sentence).text, *time.written.clock));
  return clock.ends_with("am") || clock.find("a.m") != std::string::npos;
}

// Asks about "The fair is on 29 February" if neither the last February nor the next has that day.
void ask_about_leap_day(const CheckContext& context, TimeId id, Findings& findings) {
  constexpr TimeId kReach = 12;
  const Time& time = context.time(id);
  const auto& today = context.passage().today();
  if (time.calendar->month != 2 || time.calendar->day != 29 || time.calendar->year ||
      !time.written.day || !today || !today->year || !today->month)
    return;
  const int next = *today->year + (today->month > 2 ? 1 : 0);
  const auto is_leap = [](int year) { return days_in_month(year, 2) == 29; };
  if (is_leap(next) || is_leap(next - 1) || !means_one_year(context, id) ||
      has_any(context.parse_of(id), "year|years|if|when") || is_quoted(context, id) ||
      discusses_it(context, id))
    return;
  // It passes if a leap year is named nearby, since the text may be about that year.
  const auto end = std::min<std::size_t>(id + kReach, context.analysis().times.size());
  for (TimeId other = id - std::min(id, kReach); other < end; ++other) {
    const auto& near = context.time(other).calendar;
    if (near && near->year && is_leap(*near->year)) return;
  }
  Diagnostic& found = findings.add(
      time.range, fmt::format("If this is in {} or {}, February has 28 days.", next - 1, next));
  make_question(found);
  if (const auto range = context.analysis().date.range)
    found.related.push_back({*range, "The year comes from here."});
  offer(found, change_time(context, id, {.month = 2, .day = 28}));
  offer(found, change_time(context, id, {.month = 3, .day = 1}));
  drop_lone_fix(found);
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  for (const TimeId id : context.times_in(sentence)) {
    const Time& time = context.time(id);
    if (time.calendar && !time.impossible) ask_about_leap_day(context, id, findings);
    if (!time.calendar || (!time.impossible && !is_afternoon_marked_am(context, time))) continue;
    if (existed_once(context, time) || discusses_it(context, id)) continue;
    if (!time.impossible) {
      findings.add(time.range, "No hour of the morning is past 12.");
    } else if (time.written.day && !exists(day_of(*time.calendar))) {
      report_date(context, id, findings);
    } else if (time.written.clock) {
      CalendarTime clock = *time.calendar;
      clock.year = clock.month = clock.day = std::nullopt;
      if (!exists(clock)) report_clock(context, id, findings);
    }
  }
}

}  // namespace

const Check kInvalidDate{
    .name = "invalid-date",
    .severity = Severity::kError,
    .what = "Finds a date or a time of day that does not exist.",
    .why =
        "Nothing can happen on 31 April or at 25:10, so the reader must guess what was meant. Leap "
        "days of the Julian calendar pass, and so does a date that the text itself calls wrong. A "
        "29 February with no year is a question if the document's date is far from a leap day.",
    .flagged = "The lease ends on «31 November 2025».",
    .accepted = "The lease ends on 30 November 2025.",
    .run = run,
    .run_on_file = check_front_matter_dates,
};

}  // namespace thence::checks
