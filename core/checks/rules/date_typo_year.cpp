// The part of `date-typo` that finds a year which is far from the years around it, but one typing
// error away from one of them: 2204 among dates of 2024.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "base/words.h"
#include "checks/assertion.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/date_typo.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// How many times to either side show which years the text is about.
constexpr TimeId kReach = 12;
// A year within this many years of another in the text is not suspicious.
constexpr int kNearYears = 15;
// Leases and forecasts may run this many years ahead, but hardly anything runs farther.
constexpr int kCentury = 100;

enum class Typo : std::uint8_t { kNone, kSwapped, kChanged, kAdded };

Typo typo_between(std::string_view typed, const std::string& meant) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(typed, meant).in1 - typed.begin());
  if (at == typed.size()) return Typo::kNone;
  if (typed.size() == meant.size() + 1)
    return typed.substr(at + 1) == meant.substr(at) ? Typo::kAdded : Typo::kNone;
  if (typed.size() != meant.size()) return Typo::kNone;
  if (typed.substr(at + 1) == meant.substr(at + 1)) return Typo::kChanged;
  return typed[at] == meant[at + 1] && typed[at + 1] == meant[at] &&
                 typed.substr(at + 2) == meant.substr(at + 2)
             ? Typo::kSwapped
             : Typo::kNone;
}

// The digits that stand where a date's year would. The grammar does not accept 3024 or 20224 as a
// year, so they may lie just after the expression.
std::optional<Span> year_typed(const CheckContext& context, TimeId id) {
  const Time& time = context.time(id);
  const Parse& parse = context.parse_of(id);
  std::optional<Span> span = time.written.year;
  if (!span && time.written.day && time.written.month) {
    const TokenId at = context.tokens(id).end + (context.word_after(id) == "," ? 1 : 0);
    // A number before a noun is a count: "On 5 March 3024 people marched".
    const bool counts = at + 1 < parse.size() &&
                        is_one_of(parse.words[at + 1].pos, {Pos::kNoun, Pos::kAdj, Pos::kPropn});
    const bool is_time = context.between(id, id + 1) && context.tokens(id + 1).start <= at;
    if (at < parse.size() && !counts && !is_time) span = parse.tokens[at].span;
  } else if (!time.written.month && context.word_before(id) != "in") {
    return std::nullopt;
  }
  const bool is_digits = span && (span->size() == 4 || span->size() == 5) &&
                         std::ranges::all_of(slice(parse.text, *span), is_ascii_digit);
  return is_digits ? span : std::nullopt;
}

// Whether the sentence speaks of a long period, which would explain a distant date: "a 200-year
// lease".
bool mentions_long_period(const CheckContext& context, TimeId id) {
  return has_any(context.parse_of(id), "years|century|centuries|millenni*|anniversar*") ||
         std::ranges::any_of(context.times_in(context.time(id).sentence), [&](TimeId other) {
           return context.time(other).type == TimeType::kDuration &&
                  context.time(other).meaning().period.unit >= Grain::kYear;
         });
}

}  // namespace

void check_stray_year(const CheckContext& context, TimeId id, Findings& findings) {
  const Time& time = context.time(id);
  const auto span =
      time.calendar && time.meaning().number >= 0 ? year_typed(context, id) : std::nullopt;
  if (!span) return;
  const std::string typed(slice(context.parse_of(id).text, *span));
  const int year = std::stoi(typed);

  std::map<int, int> counts;
  std::map<int, TimeId> examples;
  const auto end = std::min<std::size_t>(id + kReach + 1, context.analysis().times.size());
  for (TimeId other = id - std::min(id, kReach); other < end; ++other) {
    const Time& near = context.time(other);
    if (other == id || !near.written.year || !near.calendar || !near.calendar->year) continue;
    if (std::abs(*near.calendar->year - year) < kNearYears) return;
    ++counts[*near.calendar->year];
    examples.try_emplace(*near.calendar->year, other);
  }
  std::optional<int> meant;
  for (const auto& [other, count] : counts) {
    if (typo_between(typed, std::to_string(other)) != Typo::kNone &&
        (!meant || count > counts.at(*meant)))
      meant = other;
  }
  if (!meant || *meant < 1900) return;
  const Typo typo = typo_between(typed, std::to_string(*meant));
  const auto& today = context.passage().today();
  const int witnesses = counts.at(*meant) + (today && today->year == meant ? 1 : 0);
  const int ahead = year - counts.rbegin()->first;
  const bool is_unbelievable = ahead > kCentury && year >= 2100 && year % 50 != 0 &&
                               (typo != Typo::kChanged || year >= 2200);
  // An earlier year must be centuries off, since "born on 5 March 1924" is normal among dates of
  // 2024.
  const bool is_odd = time.written.day && witnesses >= 3 &&
                      ((ahead > 0 && typo == Typo::kSwapped && year > 2030) ||
                       (counts.begin()->first - year > 7 * kCentury));
  if (witnesses < 2 || (!is_unbelievable && !is_odd) || mentions_long_period(context, id) ||
      is_cited_or_called_wrong(context, id))
    return;
  const Range range = context.sentence(time.sentence).range(*span);
  Diagnostic& found = findings.add(
      range,
      is_unbelievable
          ? fmt::format("{} is far from the years around it, and one slip from {}.", typed, *meant)
          : fmt::format("Is {} a slip for {}, the year of the dates around it?", typed, *meant));
  if (!is_unbelievable) make_question(found);
  found.related.push_back({context.time(examples.at(*meant)).range, "A date nearby."});
  offer(found, change_to(range, std::to_string(*meant)));
}

void check_absurd_years(const CheckContext& context, const Records& records, Findings& findings) {
  constexpr std::size_t kStampReach = 8;
  for (std::size_t at = 0; at < records.stamps.size(); ++at) {
    const Stamp& stamp = records.stamps[at];
    const int year = stamp.value.year.value_or(2000);
    // Only years that are too far off for the grammar. 2100 itself passes, since it often stands
    // for "never".
    if (stamp.time || !stamp.has_day() || (year >= 1000 && year <= 2100)) continue;
    std::vector<std::optional<int>> years;
    for (std::size_t step = 1; step <= kStampReach; ++step) {
      for (const std::size_t other : {at - step, at + step}) {
        if (other < records.stamps.size()) years.push_back(records.stamps[other].value.year);
      }
    }
    if (records.path) years.push_back(records.path->value.year);
    const std::string typed = std::to_string(year);
    const auto meant = std::ranges::find_if(years, [&](std::optional<int> other) {
      if (other < 1900 || other > 2100) return false;
      const std::string digits = std::to_string(*other);
      return typo_between(typed, digits) != Typo::kNone ||
             typo_between(digits, typed) == Typo::kAdded;
    });
    const auto is_near = [&](std::optional<int> other) {
      return other && std::abs(*other - year) < kNearYears;
    };
    if (meant == years.end() || std::ranges::count_if(years, is_near) > 1) continue;
    CalendarTime date = date_of(stamp.value);
    date.year = *meant;
    offer(findings.add(stamp.range,
                       fmt::format("{} is far from the years around it, and one slip from {}.",
                                   typed, **meant)),
          exists(date) ? change_stamp(context, stamp, date) : std::nullopt);
  }
}

}  // namespace thence::checks
