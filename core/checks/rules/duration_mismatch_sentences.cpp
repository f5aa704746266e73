// The part of `duration-mismatch` for the lengths in a notice, which the chronology does not link
// to their dates: "a two-day course on 5–7 June", and "open for two weeks, until 29 June", which
// counts from the day of writing.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// How many words may name the occasion between its length and its days.
constexpr TokenId kLongestName = 3;

// The time before a stamp, if that is a plain length in days, weeks or months.
std::optional<TimeId> length_before(const CheckContext& context, const Stamp& stamp) {
  if (!stamp.time || !context.between(*stamp.time - 1, *stamp.time)) return std::nullopt;
  const Time& time = context.time(*stamp.time - 1);
  const Meaning& meaning = time.meaning();
  const bool is_plain = time.type == TimeType::kDuration && meaning.period.amount &&
                        meaning.period.rest.empty() && !meaning.amount_up_to &&
                        meaning.modifier == TimeModifier::kNone && !meaning.working_days &&
                        is_one_of(meaning.period.unit, {Grain::kDay, Grain::kWeek, Grain::kMonth});
  return is_plain ? std::optional(*stamp.time - 1) : std::nullopt;
}

void ask(const CheckContext& context, TimeId length, const std::string& timespan, double actual,
         Range date, Findings& findings) {
  const Time& time = context.time(length);
  Diagnostic& found =
      findings.add(time.range, fmt::format(R"({} is {}. Is "{}" meant?)", timespan,
                                           describe(Period{actual, time.meaning().period.unit}),
                                           context.prose(length)));
  found.related.push_back({date, "The end."});
  make_question(found);
}

// Checks "a two-day course on 5–7 June", counting both the first day and the last.
void check_occasion(const CheckContext& context, const Records& records, const Stamp& start,
                    TimeId length, Findings& findings) {
  const Stamp* end = records.range_end(start);
  const Period& period = context.time(length).meaning().period;
  const Parse& parse = context.parse_of(length);
  const TokenRange joint = *context.between(length, *start.time);
  const auto word = find_any(parse, joint, "on|from|,|(|:");
  if (!end || !end->has_day() || !start.has_day() || period.unit != Grain::kDay ||
      !context.prose(length).ends_with("day") || !word || *word + 1 != joint.end ||
      joint.size() > kLongestName + 1 ||
      find_any(parse, joint, "at|during|in|of|before|after|within|and|or"))
    return;
  const auto first =
      day_number_of(in_year_nearest(date_of(start.value), start.day_number.value_or(kSomeDay)));
  const auto last =
      first ? day_number_of(in_year_nearest(date_of(end->value), *first)) : std::nullopt;
  if (!last) return;
  const int days = *last - *first + 1;
  // A range of more than five days may skip a weekend, or be a period from which the days are
  // chosen.
  constexpr int kWorkingWeek = 5;
  if (days < 2 || days == *period.amount || (days > kWorkingWeek && days > *period.amount)) return;
  ask(context, length, fmt::format("From {} to {}", records.text(start), records.text(*end)), days,
      end->range, findings);
}

void check_term(const CheckContext& context, const Records& records, const Stamp& end,
                TimeId length, Findings& findings) {
  const Parse& parse = context.parse_of(length);
  if (!records.date.value) return;
  const auto today = day_number_of(*records.date.value);
  const bool is_from_now =
      context.prose(length).starts_with("the next") ||
      (context.word_before(length) == "for" && records.tense_of(end) == Tense::kPresent &&
       records.stamps_of(records.row_of(end)).size() == 1);
  if (!today || !is_from_now || !end.value.month || end.impossible ||
      !reads_as(parse, *context.between(length, *end.time), ",|(? until|till|through"))
    return;
  const auto last = days_of(end.value.year ? end.value : in_year_nearest(end.value, *today));
  const Period& period = context.time(length).meaning().period;
  const double unit = seconds_in(period.unit) / kSecondsInDay;
  // Only a late end is reported, since a term that ends early may have begun before the day of
  // writing.
  constexpr double kLongWeekend = 4;
  if (!last || last->first - *today < *period.amount * unit + std::max(unit, kLongWeekend)) return;
  ask(context, length,
      fmt::format("From {} to {}", date_in_words(date_at(*today)), records.text(end)),
      std::round(((last->first + last->last) / 2.0 - *today) / unit), end.range, findings);
}

}  // namespace

void check_lengths_in_sentences(const CheckContext& context, const Records& records,
                                Findings& findings) {
  for (const Stamp& stamp : records.stamps) {
    const auto length = length_before(context, stamp);
    if (!length) continue;
    check_occasion(context, records, stamp, *length, findings);
    check_term(context, records, stamp, *length, findings);
  }
}

}  // namespace thence::checks
