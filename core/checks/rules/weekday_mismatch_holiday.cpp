#include "checks/rules/weekday_mismatch_holiday.h"

#include <fmt/core.h>

#include <cstdlib>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/fixes/time_fixes.h"
#include "text/token_patterns.h"
#include "timex/holidays.h"

namespace thence::checks {
namespace {

using grammar::Holiday;
using Link = TimeExpression::Link;

// A date that is off by more days than this is another country's holiday, or is unrelated to it.
constexpr int kFarthestSlip = 10;
constexpr int kFarthestEaster = 35;
// Offices close for this many days around a holiday.
constexpr int kLongWeekend = 3;
// Until then Britain kept its feasts by the Julian calendar.
constexpr int kFirstGregorianYear = 1753;

struct Mention {
  const Holiday* holiday = nullptr;
  TokenRange tokens;
  // The holiday only explains the date, and need not fall on it: "closed 29 November
  // (Thanksgiving)".
  bool is_loose = false;
};

const Holiday* holiday_at(const CheckContext& context, TimeId id) {
  const Meaning& meaning = context.time(id).meaning();
  if (meaning.form != Meaning::Form::kHoliday) return nullptr;
  return &grammar::holidays()[static_cast<std::size_t>(meaning.number)];
}

std::optional<Mention> mention_beside(const CheckContext& context, TimeId date) {
  const Parse& parse = context.parse_of(date);
  const TokenId start = context.tokens(date).start;
  // In "Good Friday, 29 March" the grammar has read the holiday's last word as the date's weekday.
  if (start > 0 && weekday_named(parse.folded(start)) &&
      is_ascii_upper(parse.written(start - 1).front())) {
    const TokenRange name{start - 1, start + 1};
    for (const Holiday& holiday : grammar::holidays()) {
      if (reads_as(parse, name, holiday.pattern)) return Mention{&holiday, name};
    }
  }
  if (const auto joint = context.between(date - 1, date); joint && holiday_at(context, date - 1)) {
    if (reads_as(parse, *joint, ",|(|:") ||
        reads_as(parse, *joint, ",|(? which? will? is|was|be|falls|fell|fall on?"))
      return Mention{holiday_at(context, date - 1), context.tokens(date - 1)};
  }
  if (const auto joint = context.between(date, date + 1); joint && holiday_at(context, date + 1)) {
    const std::string_view after = context.word_after(date + 1);
    const bool is_said = reads_as(parse, *joint, ",|(? which? will? is|was|be");
    if ((after.empty() || is_any(after, ")|.|,|;")) && (is_said || reads_as(parse, *joint, "(")))
      return Mention{holiday_at(context, date + 1), context.tokens(date + 1), !is_said};
  }
  return std::nullopt;
}

// Whether the date is part of a list or a range, and so not the holiday's own day: "closed on
// Thanksgiving, 24 December and 31 December", "Easter (29 March to 1 April)".
bool is_in_list(const CheckContext& context, TimeId date, const Mention& mention) {
  const Parse& parse = context.parse_of(date);
  const auto next = context.between(date, date + 1);
  const bool goes_on =
      next && (context.time(date + 1).expression->link != Link::kNone ||
               (reads_as(parse, *next, ",") && context.time(date + 1).written.day));
  if (mention.tokens.start > context.tokens(date).start)
    return context.time(date).expression->link != Link::kNone;
  const bool is_named_too = next && holiday_at(context, date + 1);
  return goes_on && (!is_named_too || context.time(date + 1).expression->link == Link::kRange);
}

// Whether other words change which day is meant: "the day after Thanksgiving, 29 November",
// "Orthodox Easter", "Confederate Memorial Day".
bool is_qualified(const Parse& parse, const Mention& mention) {
  if (mention.tokens.start == 0) return false;
  const TokenId before = mention.tokens.start - 1;
  return is_any(parse.folded(before), "after|before|of|following|preceding|until|since|around|-") ||
         is_one_of(parse.words[before].pos, {Pos::kPropn, Pos::kAdj}) ||
         has_any(parse, "observ*|substitute*|lieu|celebrat*|moved|transferred");
}

// Whether the date is the day off for a holiday at the weekend: the Friday before, or early in the
// next week.
bool is_day_in_lieu(const CalendarTime& holiday, int days_off) {
  const auto weekday = weekday_of(holiday);
  if (!weekday) return false;
  return (weekday == Weekday::kSaturday && (days_off == -1 || days_off == 2)) ||
         (weekday == Weekday::kSunday && (days_off == 1 || days_off == 2));
}

}  // namespace

bool check_holiday_beside(const CheckContext& context, TimeId date, bool is_year_known,
                          Findings& findings) {
  const auto mention = mention_beside(context, date);
  if (!mention || mention->holiday->kind == Holiday::Kind::kGeneric) return false;
  const Parse& parse = context.parse_of(date);
  const Time& time = context.time(date);
  CalendarTime day = day_of(*time.calendar);
  const grammar::HolidayRule* rule = grammar::rule_of(*mention->holiday, day.year);
  if (!rule || is_in_list(context, date, *mention) || is_qualified(parse, *mention) ||
      is_cited_or_called_wrong(context, date))
    return false;
  const bool moves = rule->weekday || rule->month == 0;
  if ((moves || mention->holiday->rules.size() > 1) &&
      (!is_year_known || day.year < kFirstGregorianYear))
    return false;
  // A fixed holiday is the same in every year, so any year will do.
  if (!day.year) day.year = 2000;
  const CalendarTime right = grammar::date_of(*mention->holiday, day.year);
  const int off = units_between(right, day, Grain::kDay).value_or(0);
  if (off == 0 || std::abs(off) > (rule->month == 0 ? kFarthestEaster : kFarthestSlip) ||
      (mention->is_loose && std::abs(off) <= kLongWeekend))
    return false;
  const bool is_season = mention->holiday->kind == Holiday::Kind::kSeason &&
                         !parse.folded(mention->tokens.end - 1).ends_with("day");
  if (is_season && (!moves || off % 7 != 0)) return false;
  if (rule->month == 0 &&
      units_between(grammar::orthodox_date_of(*rule, *day.year), day, Grain::kDay) == 0)
    return false;
  // "Halloween: 26 October" may announce a party.
  if (!moves && (parse.folded(mention->tokens.end) == ":" ||
                 (time.calendar->year && is_day_in_lieu(right, off))))
    return false;

  const bool month_first = time.written.month < time.written.day;
  const auto words = [&](const CalendarTime& each) {
    return month_first ? fmt::format("{} {}", month_name(*each.month), *each.day)
                       : fmt::format("{} {}", *each.day, month_name(*each.month));
  };
  Diagnostic& found = findings.add(
      time.range,
      fmt::format("{}{} is on {}, not {}.", moves ? fmt::format("In {}, ", *day.year) : "",
                  slice(parse.text, parse.span(mention->tokens)), words(right), words(day)));
  found.related.push_back({context.sentence(time.sentence).range(mention->tokens), "The holiday."});
  offer(found,
        change_time(context, date,
                    is_year_known ? right : CalendarTime{.month = right.month, .day = right.day}));
  return true;
}

}  // namespace thence::checks
