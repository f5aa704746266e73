// The part of `duration-mismatch` that checks a length which stands in the same row, or among the
// same fields, as its start and end.
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "calendar/english_names.h"
#include "checks/fixes/time_fixes.h"
#include "checks/records/elapsed.h"
#include "checks/rules/file_rules.h"
#include "text/token_patterns.h"
#include "timex/places.h"

namespace thence::checks {
namespace {

struct Mismatch {
  const Timespan* timespan = nullptr;
  double count = 0;  // The actual length, in the unit of the stated one.
  Period actual;
};

int working_days(int first, int days) {
  int count = days / 7 * 5;
  for (int day = days / 7 * 7; day <= days; ++day)
    count += weekday_of(date_at(first + day)) < Weekday::kSaturday ? 1 : 0;
  return count;
}

// Nothing where the length is right, or cannot be judged.
std::optional<Mismatch> compare(const Records& records, const Timespan& timespan,
                                const Elapsed& elapsed) {
  const Length& length = *timespan.length;
  const Stamp& start = records.stamps[timespan.start];
  if (length.unit < Grain::kDay) {
    if (!elapsed.minutes || *elapsed.minutes < 0) return std::nullopt;
    const double unit = seconds_in(length.unit) / 60;
    // Hours are rounded, and so are minutes between clocks that show seconds.
    const double slack = length.unit == Grain::kHour && length.count == std::floor(length.count)
                             ? 30
                         : length.unit == Grain::kHour ? 3
                         : start.value.second          ? 1
                                                       : 0.5;
    const double off = length.count * unit - *elapsed.minutes;
    if (std::abs(off) <= slack || (elapsed.is_half_day_open && std::abs(off - 12 * 60) <= slack))
      return std::nullopt;
    const bool in_hours = length.unit == Grain::kHour && *elapsed.minutes % 60 == 0;
    return Mismatch{&timespan, *elapsed.minutes / unit,
                    in_hours ? Period{*elapsed.minutes / 60.0, Grain::kHour}
                             : Period{*elapsed.minutes, Grain::kMinute}};
  }
  if (!start.has_day() || !records.stamps[timespan.end].has_day() || elapsed.days < 0)
    return std::nullopt;
  if (length.unit > Grain::kDay) {
    const double count =
        elapsed.days * static_cast<double>(kSecondsInDay) / seconds_in(length.unit);
    if (std::abs(count - length.count) < 1) return std::nullopt;
    return Mismatch{&timespan, std::round(count), {std::round(count), length.unit}};
  }
  // Days may be counted with or without the last one, or as working days.
  const double off = length.count - elapsed.days;
  const auto first = day_number_of(records.completed(start));
  const int weeks = elapsed.days / 7 + 1;
  if (off == 0 || off == 1 ||
      (first ? length.count == working_days(*first, elapsed.days) : off < 0 && -off <= 2 * weeks))
    return std::nullopt;
  return Mismatch{&timespan, static_cast<double>(elapsed.days), {elapsed.days, Grain::kDay}};
}

// Whether time zones may explain the mismatch. The ends of a journey are each in local time, so
// this holds if the row names a place or a route and is off by half an hour or more.
bool may_cross_zones(const Records& records, const Mismatch& wrong) {
  const Stamp& start = records.stamps[wrong.timespan->start];
  const Length& length = *wrong.timespan->length;
  const double hours = std::abs(length.count - wrong.count) * seconds_in(length.unit) / 3600;
  if (start.value.utc_offset || length.unit >= Grain::kDay || hours < 0.5) return false;
  const auto names_route = [](const PlacedSentence& sentence) {
    const Parse& parse = *sentence.parse;
    for (TokenId id = 1; id < parse.size(); ++id) {
      if (parse.words[id].pos == Pos::kPropn && is_any(parse.folded(id - 1), "to|from|→|>|->"))
        return true;
    }
    return !find_places(parse).empty();
  };
  return std::ranges::any_of(records.sentences_in(records.row_of(start).blocks), names_route);
}

}  // namespace

void check_lengths_in_records(const CheckContext& context, const Records& records,
                              Findings& findings) {
  check_lengths_in_sentences(context, records, findings);
  struct Tally {
    std::size_t right = 0;
    std::vector<Mismatch> wrong;
  };
  std::map<std::uint32_t, Tally> by_series;
  for (const Timespan& timespan : records.timespans) {
    const auto elapsed = timespan.length ? elapsed_in(records, timespan) : std::nullopt;
    if (!elapsed) continue;
    Tally& tally = by_series[records.row_of(records.stamps[timespan.start]).series];
    if (const auto mismatch = compare(records, timespan, *elapsed)) {
      if (!may_cross_zones(records, *mismatch)) tally.wrong.push_back(*mismatch);
    } else {
      ++tally.right;
    }
  }
  for (const auto& [series, tally] : by_series) {
    // If most rows differ, the column probably leaves out breaks or measures something else.
    if (tally.wrong.size() > std::max<std::size_t>(tally.right, 1)) continue;
    for (const Mismatch& wrong : tally.wrong) {
      const Length& length = *wrong.timespan->length;
      const Stamp& start = records.stamps[wrong.timespan->start];
      const Stamp& end = records.stamps[wrong.timespan->end];
      Diagnostic& found = findings.add(
          length.range,
          fmt::format("From {} to {} is {}, not {}.", records.text(start), records.text(end),
                      describe(wrong.actual), describe(Period{length.count, length.unit})));
      found.related.push_back({start.range, "The start."});
      found.related.push_back({end.range, "The end."});
      // A talk may be shorter than its slot.
      question_unless(length.is_labelled || length.count > wrong.count || tally.right > 1, found);
      const std::string_view typed = length.amount ? records.analysis->text(*length.amount) : "";
      if (!typed.empty() && typed.find_first_not_of("0123456789") == std::string_view::npos &&
          wrong.count == std::floor(wrong.count) && wrong.count > 1 && length.count > 1)
        offer(found, change_to(*length.amount, fmt::format("{}", wrong.count)));
    }
  }
}

}  // namespace thence::checks
